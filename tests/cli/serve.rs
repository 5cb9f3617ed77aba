//! `tabiya serve` and `tabiya build --serve`, as a browser sees them.

use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    process::{Child, Command, Stdio},
    time::Duration,
};

use serde_json::{Value, json};

use crate::support::{Site, files_in};

const PATIENCE: Duration = Duration::from_secs(60);
const GAME: &str = "```game\nfile: ../games/2024/club.pgn\n```\n";

struct Server {
    process: Child,
    address: String,
}

struct Response {
    status: u16,
    head: String,
    body: String,
}

impl Response {
    fn header(&self, name: &str) -> Option<&str> {
        let mut headers = self.head.lines().filter_map(|line| line.split_once(": "));
        headers.find(|(found, _)| found.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }
}

impl Server {
    fn of(site: &Site) -> Server {
        Server::start(site.command(&["serve", "--port", "0", "--offline"]))
    }

    fn start(mut command: Command) -> Server {
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let address = line.split_once("http://").expect("a URL").1.trim().trim_end_matches('/').to_owned();
        Server { process, address }
    }

    fn send(&self, request: &str, headers: &[&str], body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let own_host = format!("Host: {}", self.address);
        let host = Some(&*own_host).filter(|_| !headers.iter().any(|header| header.starts_with("Host")));
        let headers: String = headers.iter().copied().chain(host).map(|header| format!("{header}\r\n")).collect();
        let length = body.len();
        write!(stream, "{request} HTTP/1.1\r\n{headers}Connection: close\r\nContent-Length: {length}\r\n\r\n{body}")
            .unwrap();
        stream
    }

    fn ask(&self, request: &str, headers: &[&str], body: &str) -> Response {
        let mut bytes = Vec::new();
        self.send(request, headers, body).read_to_end(&mut bytes).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Response { status: head[9..12].parse().unwrap(), head: head.to_owned(), body: body.to_owned() }
    }

    fn get(&self, path: &str) -> Response {
        self.ask(&format!("GET {path}"), &[], "")
    }

    /// The first build, from the present one on, that is `wanted`.
    fn build_where(&self, wanted: impl Fn(&Value) -> bool) -> Value {
        let lines = BufReader::new(self.send("GET /_tabiya/builds", &[], "")).lines().map(Result::unwrap);
        // Colons are the stream's heartbeat, so a build that never comes ends the search too.
        let mut quiet = 0;
        let lines = lines.take_while(|line| {
            quiet += usize::from(line == ":");
            quiet < 4
        });
        let mut builds = lines.filter_map(|line| serde_json::from_str(line.strip_prefix("data: ")?).ok());
        builds.find(wanted).expect("the build that was waited for")
    }

    fn shows(&self, path: &str, text: &str) {
        self.build_where(|_| self.get(path).body.contains(text));
    }

    fn reports(&self, text: &str) -> Value {
        self.build_where(|build| build["diagnostics"].to_string().contains(text))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

#[test]
fn serves_what_a_build_writes_and_writes_nothing() {
    let site = Site::new(&[("content/index.md", "# Home\n\n```game\n1. e4\n```\n"), ("content/a/b.md", "Lesson")]);
    let server = Server::of(&site);
    assert!(server.address.starts_with("127.0.0.1:"));
    assert!(!site.path("output").exists());

    for (name, bytes) in files_in(&site.build().path("output")).iter().filter(|(name, _)| !name.starts_with('.')) {
        let (served, built) = (server.get(&format!("/{name}")), String::from_utf8_lossy(bytes));
        let added = served.body.strip_prefix(&*built).unwrap_or_else(|| panic!("{name} differs"));
        assert_eq!(added.starts_with("<script src=\"/_tabiya/preview.js\""), name.ends_with(".html"), "{name}");
        assert!(!built.contains("_tabiya/") && !name.contains("preview") && !name.contains("editor"), "{name}");
    }
}

#[test]
fn after_any_edits_it_serves_what_a_fresh_build_writes() {
    let (site, mut random) = (Site::with_page("# Home\n\n[To](a/1.md#top)"), fastrand::Rng::with_seed(7));
    let parts = [
        "Words, and FIDE 3.4.",
        "## Another heading",
        "```puzzle\nfen: 6k1/5ppp/8/8/8/8/8/3R2K1\nmate: 1\n```",
        "```game\nfile: ../games.pgn\n```",
        "```diagram\nid: board\n```",
        "[Home](../index.md)",
    ];
    let front_matters = ["", "", "", "title: Named", "description: Short", "weight: 1", "menu: false"];
    let mut lesson = |number: u32| {
        let chosen: Vec<_> = parts.into_iter().filter(|_| random.bool()).collect();
        format!(
            "---\n{}\n---\n## Top\n\n{}\n\nEdit {number}.",
            random.choice(front_matters).unwrap(),
            chosen.join("\n\n")
        )
    };
    site.write("content/games.pgn", "1. e4 *");
    (1..=3).for_each(|page| site.write(&format!("content/a/{page}.md"), lesson(0)));
    let server = Server::of(&site);
    for number in 1..=16 {
        let page = number * 7 % 4 + 1;
        if number % 3 == 0 {
            site.write("content/games.pgn", format!("1. d4 {{Comment {number}}} *"));
        }
        if number % 5 == 0 {
            site.write("content/a/1.md", "The anchor is gone.");
            server.reports("no anchor `#top`");
            site.write("content/a/1.md", lesson(0));
        }
        site.write(&format!("content/a/{page}.md"), lesson(number));
        server.shows(&format!("/a/{page}/"), &format!("Edit {number}."));
        for (name, bytes) in files_in(&site.build().path("output")).iter().filter(|(name, _)| !name.starts_with('.')) {
            let is_same = server.get(&format!("/{name}")).body.starts_with(&*String::from_utf8_lossy(bytes));
            assert!(is_same, "{name} differs after edit {number}");
        }
    }
}

#[test]
fn names_each_file_s_media_type() {
    let types = [
        ("a.css", "text/css; charset=utf-8"),
        ("a.js", "text/javascript; charset=utf-8"),
        ("a.wasm", "application/wasm"),
        ("a.svg", "image/svg+xml"),
        ("A.PNG", "image/png"),
        ("a.json", "application/json"),
        ("a.html", "text/html; charset=utf-8"),
        ("a.unheard-of", "application/octet-stream"),
    ];
    let site = Site::with_page("Home");
    types.iter().for_each(|(name, _)| site.write(&format!("content/{name}"), "x"));
    let server = Server::of(&site);
    for (name, kind) in types {
        assert_eq!(server.get(&format!("/{name}?v=1")).header("Content-Type"), Some(kind));
    }
}

#[test]
fn finds_folders_and_encoded_names() {
    let site = Site::new(&[("content/échecs/index.md", "Bonjour"), ("content/50% + шах #1.txt", "file")]);
    let server = Server::of(&site);
    let redirect = server.get("/%C3%A9checs?q=1");
    assert_eq!((redirect.status, redirect.header("Location")), (302, Some("/%C3%A9checs/?q=1")));
    assert!(server.get("/%c3%a9checs/").body.contains("Bonjour"));
    assert_eq!(server.get("/50%25%20+%20%D1%88%D0%B0%D1%85%20%231.txt").body, "file");
    assert_eq!(server.get("/%FF%00%").status, 404);
}

#[test]
fn answers_head_range_and_conditional_requests() {
    let site = Site::new(&[("content/index.md", "Home"), ("content/film.mp4", "0123456789")]);
    let server = Server::of(&site);
    let head = server.ask("HEAD /film.mp4", &[], "");
    assert_eq!((head.status, head.header("Content-Length"), &*head.body), (200, Some("10"), ""));
    let part = server.ask("GET /film.mp4", &["Range: bytes=2-4"], "");
    assert_eq!((part.status, part.header("Content-Range"), &*part.body), (206, Some("bytes 2-4/10"), "234"));
    assert_eq!(server.ask("GET /film.mp4", &["Range: bytes=7-"], "").body, "789");
    assert_eq!(server.ask("GET /film.mp4", &["Range: bytes=-2"], "").body, "89");
    assert_eq!(server.ask("GET /film.mp4", &["Range: bytes=10-"], "").status, 416);
    assert_eq!(server.ask("DELETE /film.mp4", &[], "").status, 405);

    let held = format!("If-None-Match: {}", head.header("ETag").unwrap());
    assert_eq!(server.ask("GET /film.mp4", &[&held], "").status, 304);
    site.write("content/film.mp4", "new");
    server.build_where(|_| server.ask("GET /film.mp4", &[&held], "").body == "new");
}

#[test]
fn a_built_file_is_sent_again_only_when_it_has_changed() {
    let site = Site::with_page("Home");
    let server = Server::of(&site);
    let style = server.get("/tabiya/style.css");
    assert_eq!(style.header("Cache-Control"), Some("no-cache"));
    let held = format!("If-None-Match: {}", style.header("ETag").unwrap());
    assert_eq!(server.ask("GET /tabiya/style.css", &[&held], "").status, 304);
    site.write("templates/styles/90-own.css", "p { order: 1 }");
    server.build_where(|_| server.ask("GET /tabiya/style.css", &[&held], "").status == 200);
}

#[cfg(unix)]
#[test]
fn more_idle_connections_than_descriptors_do_not_stop_it() {
    let site = Site::with_page("One");
    let tabiya = site.command(&[]);
    let mut command = Command::new("sh");
    command.args(["-c", "ulimit -n 256 && exec \"$0\" serve --port 0 --offline"]).arg(tabiya.get_program());
    command.current_dir(site.path("")).envs(tabiya.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let server = Server::start(command);

    let _silent: Vec<_> = (0..300).map(|_| TcpStream::connect(&server.address).unwrap()).collect();
    site.write("content/index.md", "Two");
    server.shows("/", "Two");
    let _listening: Vec<_> = (0..300).map(|_| server.send("GET /_tabiya/builds", &[], "")).collect();
    assert!(server.get("/").body.contains("Two"));
}

#[test]
fn only_published_files_can_be_had() {
    let site = Site::new(&[("content/index.md", "Home"), ("content/.hidden", "private"), ("notes.txt", "private")]);
    let server = Server::of(&site);
    let absolute = format!("/{}", site.path("notes.txt").display());
    for path in ["/../notes.txt", "/%2e%2e/notes.txt", "/..%5Cnotes.txt", "/notes.txt", "/.hidden", &absolute] {
        let response = server.get(path);
        assert!(response.status == 404 && !response.body.contains("private"), "{path}");
    }
}

#[cfg(unix)]
#[test]
fn a_file_that_becomes_a_link_out_of_the_site_is_not_served() {
    let site = Site::new(&[("content/a.txt", "public"), ("../outside.txt", "private")]);
    let server = Server::of(&site);
    std::os::unix::fs::symlink(site.path("../outside.txt"), site.path("link")).unwrap();
    fs::rename(site.path("link"), site.path("content/a.txt")).unwrap();
    server.reports("leads outside the site");
    assert_eq!(server.get("/a.txt").status, 404);
}

#[test]
fn refuses_other_hosts_and_origins() {
    let site = Site::with_page("Home");
    let server = Server::of(&site);
    for header in ["Host: chess.example", "Host: localhost.example:80", "Origin: http://chess.example"] {
        assert_eq!(server.ask("GET /", &[header], "").status, 403, "{header}");
    }
    assert_eq!(server.ask("GET /", &["Host: localhost:8080"], "").status, 200);
}

#[test]
fn a_taken_port_is_an_error_only_when_it_was_asked_for() {
    let site = Site::with_page("Home");
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let run = site.run(&["serve", "--port", &port]);
    assert!(run.status == 1 && run.stderr.contains(&format!("cannot listen on port {port}")), "{}", run.stderr);

    let [first, second] = [(); 2].map(|()| Server::start(site.command(&["serve"])));
    assert_ne!(first.address, second.address);
    assert_eq!(second.get("/").status, 200);
}

#[test]
fn a_folder_that_is_no_site_is_refused() {
    let run = Site::with_page("Home").run(&["serve", "content", "--port", "0"]);
    assert!(run.status == 1 && run.stderr.contains("no `content` folder"), "{}", run.stderr);
}

#[test]
fn links_of_the_404_page_stay_in_the_preview() {
    let site = Site::new(&[("content/site.toml", "base_url = 'https://example.org/chess/'")]);
    let page = Server::of(&site).get("/a/b/").body;
    assert!(page.split_once("<base ").unwrap().1.starts_with("href=\"/\""));
    assert!(!site.cache().join("cards").exists());
}

#[test]
fn drafts_are_served_on_request() {
    let site = Site::new(&[("content/soon.md", "---\ndraft: true\n---\nSoon")]);
    assert_eq!(Server::of(&site).get("/soon/").status, 404);
    assert_eq!(Server::start(site.command(&["serve", "--port", "0", "--drafts"])).get("/soon/").status, 200);
}

#[test]
fn build_serve_writes_the_site_and_needs_no_browser() {
    let site = Site::with_page("First");
    let mut command = site.command(&["build", "--serve", "--port", "0"]);
    command.env("PATH", "").env_remove("BROWSER");
    let server = Server::start(command);
    assert!(site.read("output/index.html").contains("First"));
    site.write("content/index.md", "Second");
    server.shows("/", "Second");
    assert!(site.read("output/index.html").contains("First"));

    assert_eq!(Site::with_page("```game\n1. e5\n```").run(&["build", "--serve", "--port", "0"]).status, 1);
}

#[test]
fn follows_files_and_folders_as_they_come_and_go() {
    let site = Site::with_page("One");
    let server = Server::of(&site);
    let rename = |from, to| fs::rename(site.path(from), site.path(to)).unwrap();
    for text in ["Two", "Three"] {
        site.write("content/.index.md.tmp", text);
        rename("content/.index.md.tmp", "content/index.md");
        server.shows("/", text);
    }
    site.write("content/new/deep/a.md", "Four");
    server.shows("/new/deep/a/", "Four");
    rename("content/new", "content/moved");
    server.shows("/moved/deep/a/", "Four");
    assert_eq!(server.get("/new/deep/a/").status, 404);
    site.write("content/moved/deep/a.md", "Five");
    server.shows("/moved/deep/a/", "Five");
    fs::remove_dir_all(site.path("content/moved")).unwrap();
    server.build_where(|_| server.get("/moved/deep/a/").status == 404);

    rename("content", "old");
    server.reports("no `content` folder");
    site.write("content/index.md", "Six");
    server.shows("/", "Six");
    site.write("content/index.md", "Seven");
    server.shows("/", "Seven");
}

/// Windows lets nobody remove the folder that a program runs in.
#[cfg(unix)]
#[test]
fn follows_the_site_s_folder_when_it_is_deleted_moved_or_replaced() {
    let site = Site::new(&[("courses/club/content/index.md", "First")]);
    let mut command = site.command(&["serve", "--port", "0", "--offline"]);
    command.current_dir(site.path("courses/club"));
    let server = Server::start(command);
    let rename = |from, to| fs::rename(site.path(from), site.path(to)).unwrap();
    let save = |text: &str| {
        site.write("courses/club/content/index.md", text);
        server.shows("/", text);
    };
    for folder in ["courses/club", "courses"] {
        fs::remove_dir_all(site.path(folder)).unwrap();
        server.reports("no `content` folder");
        save("Restored");
        save("Edited once restored");

        rename(folder, "away");
        server.reports("no `content` folder");
        rename("away", folder);
        server.build_where(|build| build["diagnostics"] == json!([]));
        save("Edited once back");
    }
    site.write("other/content/index.md", "Replaced");
    rename("courses/club", "old");
    rename("other", "courses/club");
    server.shows("/", "Replaced");
    save("Edited once replaced");
}

#[test]
fn follows_settings_and_templates_that_appear() {
    let site = Site::with_page("Home");
    let server = Server::of(&site);
    site.write("content/site.toml", "title = \"Club night\"");
    server.shows("/", "Club night");
    for rule in ["p { order: 1 }", "p { order: 2 }"] {
        site.write("templates/styles/90-own.css", rule);
        server.shows("/tabiya/style.css", rule);
    }
}

#[test]
fn follows_a_data_file_outside_content_even_before_it_exists() {
    let site = Site::with_page(GAME);
    let server = Server::of(&site);
    assert_eq!(server.get("/").status, 500);
    server.reports("there is no file `games/2024/club.pgn`");
    for comment in ["Written", "Edited"] {
        site.write("games/2024/club.pgn", format!("1. e4 {{{comment}}} *"));
        server.shows("/", comment);
    }
}

#[cfg(unix)]
#[test]
fn follows_links_to_their_targets() {
    let site = Site::new(&[("shared/a.md", "One"), ("shared/folder/b.md", "Two")]);
    for name in ["a.md", "folder"] {
        std::os::unix::fs::symlink(site.path("shared").join(name), site.path("content").join(name)).unwrap();
    }
    let server = Server::of(&site);
    site.write("shared/a.md", "Three");
    server.shows("/a/", "Three");
    site.write("shared/folder/c.md", "Four");
    server.shows("/folder/c/", "Four");
}

#[test]
fn an_error_keeps_the_last_good_site() {
    let site = Site::with_page("Good");
    let server = Server::of(&site);
    site.write("content/index.md", "```game\n1. e4 e4\n```\n");
    let error = &server.reports("error")["diagnostics"][0];
    assert_eq!((&error["line"], &error["quote"]), (&json!(2), &json!(["1. e4 ", "e4", ""])));
    assert!(server.get("/").body.contains("Good"));
    site.write("content/index.md", "Good");
    server.build_where(|build| build["diagnostics"] == json!([]));
}

#[cfg(unix)]
#[test]
fn a_failed_download_is_not_tried_again() {
    use std::os::unix::fs::PermissionsExt;
    let play = "```play\nengine: stockfish\n```\n";
    let site = Site::with_page(play);
    site.write("bin/npm", format!("#!/bin/sh\necho ran >> '{}'\nexit 1\n", site.path("npm.log").display()));
    fs::set_permissions(site.path("bin/npm"), fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = site.command(&["serve", "--port", "0"]);
    command.env("PATH", site.path("bin"));
    let server = Server::start(command);
    site.write("content/index.md", format!("{play}Edited"));
    server.shows("/", "Edited");
    server.reports("npm failed");
    assert_eq!(site.read("npm.log"), "ran\n");
}

#[test]
fn a_remembered_search_follows_its_block() {
    let puzzle = |fen| format!("```puzzle\nfen: {fen}\nmate: 1\n```\n");
    let site = Site::with_page(&puzzle("6k1/5ppp/8/8/8/8/8/3R2K1"));
    let server = Server::of(&site);
    server.shows("/", "Rd8#");
    site.write("content/index.md", puzzle("6k1/5ppp/8/8/8/8/8/4R1K1"));
    server.shows("/", "Re8#");
    site.write("content/index.md", puzzle("6k1/5ppp/8/8/8/8/8/4R1K1").replace("mate: 1", "mate: 3"));
    server.reports("shorter mate");
}

#[test]
fn the_editor_s_block_gets_the_build_s_verdict() {
    let page = "```puzzle\nfen: 6k1/5ppp/8/8/8/8/8/3R2K1\nmate: 1\n```\n\n```game\n1. e5\n```\n";
    let site = Site::with_page(page);
    let server = Server::of(&site);
    let mut verdict: Value = serde_json::from_str(&server.ask("POST /_tabiya/check", &[], page).body).unwrap();
    verdict["diagnostics"][0].as_object_mut().unwrap().remove("quote");
    let report = site.check();
    assert_eq!((&verdict["diagnostics"], &verdict["blocks"]), (&report["diagnostics"], &report["blocks"]));
    assert_eq!(server.ask("POST /_tabiya/check", &["Origin: http://chess.example"], page).status, 403);
    assert_eq!(server.ask("POST /_tabiya/check", &[], &"x".repeat((1 << 20) + 1)).status, 400);
}

#[test]
fn a_save_stops_the_search_that_it_makes_needless() {
    let site = Site::with_page("Before");
    site.write("content/site.toml", "[limits]\nperft_lines = 1e18");
    let server = Server::of(&site);
    site.write("content/index.md", "```perft\ndepth: 11\n```");
    // The rows from ply 5 reach the cache as they are counted, which shows that the search has begun.
    while !site.cache().join("searches").exists() {
        std::thread::sleep(Duration::from_millis(10));
    }
    site.write("content/index.md", "After");
    server.shows("/", "After");
}

#[cfg(unix)]
#[test]
fn engine_findings_arrive_by_themselves_and_no_save_waits_for_them() {
    use crate::analyse::{REFUTED, script, stockfish};
    let site = Site::with_page(REFUTED);
    site.write("tabiya.lock", "version 1\nnodes 20000\n");
    let held_back = script(&site, &format!("until [ -e go ]; do sleep 0.1; done; exec {}", stockfish()));
    let mut command = site.command(&["serve", "--port", "0", "--offline", "--engine", &held_back]);
    command.env("TABIYA_ENGINE_TIMEOUT", "600");
    let server = Server::start(command);
    site.write("content/index.md", format!("Saved meanwhile.\n\n{REFUTED}"));
    server.shows("/", "Saved meanwhile.");
    site.write("go", "");
    server.reports("loses the knight");
    assert_eq!(site.read("tabiya.lock"), "version 1\nnodes 20000\n");
}
