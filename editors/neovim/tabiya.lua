-- For Neovim 0.11 or later. Copy this file to ~/.config/nvim/plugin/.
vim.lsp.config("tabiya", {
  cmd = { vim.g.tabiya_path or "tabiya", "lsp" },
  filetypes = { "markdown", "toml" },
  -- Without a call to `attach`, a file that belongs to no site is left alone.
  root_dir = function(buffer, attach)
    local file = vim.api.nvim_buf_get_name(buffer)
    if vim.bo[buffer].filetype == "toml" and vim.fs.basename(file) ~= "site.toml" then
      return
    end
    for folder in vim.fs.parents(file) do
      if vim.fs.basename(folder) == "content" then
        return attach(vim.fs.dirname(folder))
      end
    end
  end,
})
vim.lsp.enable("tabiya")
