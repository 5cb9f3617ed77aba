const { languages, window, workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

// By path, since VS Code knows no TOML unless another extension teaches it.
const LESSONS = ["**/content/**/*.md", "**/content/site.toml"].map((pattern) => ({ scheme: "file", pattern }));

let client;

/** The server starts with the first lesson, so other Markdown costs nothing. */
function startIfNeeded() {
  if (client || !workspace.textDocuments.some((document) => languages.match(LESSONS, document))) return;
  const command = workspace.getConfiguration("tabiya").get("path") || "tabiya";
  client = new LanguageClient("tabiya", "Tabiya", { command, args: ["lsp"] }, { documentSelector: LESSONS });
  client.start().catch(() => {
    window.showErrorMessage(`"${command} lsp" did not start. Install Tabiya, or set "tabiya.path".`);
  });
}

async function stop() {
  const old = client;
  client = undefined;
  // A client that never started refuses to stop.
  await old?.dispose().catch(() => {});
}

exports.activate = ({ subscriptions }) => {
  subscriptions.push(
    workspace.onDidOpenTextDocument(startIfNeeded),
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("tabiya.path")) stop().then(startIfNeeded);
    }),
  );
  startIfNeeded();
};

exports.deactivate = stop;
