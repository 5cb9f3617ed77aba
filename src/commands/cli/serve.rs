//! `tabiya serve`, and the second half of `tabiya build --serve`.

use std::{
    collections::BTreeSet,
    net::TcpListener,
    path::{Path, PathBuf},
    sync::{Arc, atomic::AtomicBool},
    thread,
    time::Instant,
};

use super::{
    Failure, Outcome,
    build::require_folder,
    terminal::{self, ProgressBar, counted},
};
use crate::{
    commands::serve::{self, EDITOR_PATH, latest::Latest, watch::Watch},
    inputs::files::Files,
    outputs::{output::Output, vendor::Fetch},
    pipeline::{Project, Report},
};

#[derive(clap::Args)]
pub struct Args {
    /// The folder that holds content/
    #[arg(default_value = ".")]
    site: PathBuf,
    /// The port on 127.0.0.1; 0 takes any free one [default: the first free one from 1851]
    #[arg(short, long, value_name = "N")]
    port: Option<u16>,
    /// Open the site in your browser
    #[arg(long)]
    open: bool,
    /// Include pages marked as drafts
    #[arg(long)]
    drafts: bool,
    /// Never run npm; use Stockfish and three.js only if they are already cached
    #[arg(long)]
    offline: bool,
}

pub fn run(args: Args) -> Outcome {
    require_folder(&args.site)?;
    let mut project = Project::new(&args.site).drafts(args.drafts);
    project.extras.fetch = if args.offline { Fetch::CacheOnly } else { Fetch::Download };
    let mut preview = Preview::new(&args.site, project)?;
    let listener = listen(args.port)?;
    let also_read = preview.build()?;
    preview.serve(listener, args.open, also_read)
}

/// Starts from a build whose findings have been printed.
pub fn after_build(site: &Path, port: Option<u16>, project: Project, built: (Option<Output>, Report)) -> Outcome {
    let (output, report) = built;
    let preview = Preview::new(site, project)?;
    preview.latest.publish(output, report.findings);
    preview.serve(listen(port)?, true, report.also_read)
}

fn listen(port: Option<u16>) -> Result<TcpListener, Failure> {
    serve::listen(port).map_err(|error| {
        let port = port.unwrap_or(serve::DEFAULT_PORT);
        Failure::Fault(format!("cannot listen on port {port}: {error}; choose another with `--port`, or 0 for any"))
    })
}

fn cannot_watch(error: notify::Error) -> Failure {
    Failure::Fault(format!("cannot watch the site for changes: {error}"))
}

struct Preview {
    root: PathBuf,
    project: Project,
    latest: Arc<Latest>,
    watch: Watch,
}

impl Preview {
    fn new(site: &Path, mut project: Project) -> Result<Self, Failure> {
        let files = Files::open(site).map_err(|finding| {
            terminal::print_findings(&[*finding]);
            Failure::Reported
        })?;
        let root = files.root().unwrap_or(site).to_owned();
        (project.root, project.uses_cache, project.lists_blocks, project.extras.cards) =
            (Some(root.clone()), true, false, false);
        Ok(Preview { watch: Watch::new(&root).map_err(cannot_watch)?, root, project, latest: Arc::default() })
    }

    /// Compiles, tells the browsers and the terminal what is new, and returns [`Report::also_read`].
    fn build(&mut self) -> Result<BTreeSet<PathBuf>, Failure> {
        let compile = |cancelled: &Arc<AtomicBool>| {
            let (started, bar) = (Instant::now(), ProgressBar::default());
            let mut project = self.project.clone();
            (project.session.progress, project.session.stop) = (bar.reporter(), cancelled.clone());
            let built = project.compile();
            bar.clear();
            (started, built)
        };
        let (started, (output, report)) = self.watch.until_undisturbed(compile).map_err(cannot_watch)?;
        let before = self.latest.get();
        let is_sound = output.is_some();
        if self.latest.publish(output, report.findings.clone()) {
            if !is_sound || report.findings != before.findings {
                terminal::print_findings(&report.findings);
            }
            if is_sound {
                let (pages, time) = (counted(report.pages().len(), "page"), started.elapsed().as_millis());
                terminal::print_status("Built", &format!("{pages} in {time} ms"));
            }
        }
        Ok(report.also_read)
    }

    /// Goes on until the program is stopped.
    fn serve(mut self, listener: TcpListener, open: bool, also_read: BTreeSet<PathBuf>) -> Outcome {
        let cannot_serve = |error| Failure::Fault(format!("cannot serve: {error}"));
        let url = format!("http://{}/", listener.local_addr().map_err(cannot_serve)?);
        self.watch.follow(also_read).map_err(cannot_watch)?;
        serve::start(listener, self.root.as_path().into(), self.latest.clone()).map_err(cannot_serve)?;
        terminal::print_data(
            format!("Preview       {url}\nBoard editor  {url}{EDITOR_PATH}\nPress Ctrl+C to stop.\n").as_bytes(),
        )?;
        if open {
            open_browser(url);
        }
        // The first round catches whatever was saved before the watch began.
        loop {
            let also_read = self.build()?;
            if !self.watch.follow(also_read).map_err(cannot_watch)? {
                self.watch.wait().map_err(cannot_watch)?;
            }
        }
    }
}

/// On a thread of its own, since some openers return only when the browser is closed.
fn open_browser(url: String) {
    thread::spawn(move || {
        if open::that(&url).is_err() {
            terminal::print_status("Open", &format!("{url} in your browser; none could be started from here"));
        }
    });
}
