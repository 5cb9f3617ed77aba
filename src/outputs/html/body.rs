//! A lesson's nodes as HTML.

use pulldown_cmark::{Event, Tag, TagEnd, html};
use tera::TeraResult;

use super::{Style, blocks, highlight};
use crate::{
    inputs::{outline::Outline, urls::relative},
    lesson::{Lesson, fide::Article, markdown::Node},
    queries::Queries,
    text::{Span, escaped},
};

#[derive(Default)]
pub struct Body {
    pub html: String,
    /// The solution of each puzzle, for the end of a printed page.
    pub solutions: Vec<String>,
}

/// `url` is the address of the page that is to hold it.
pub fn render(lesson: &Lesson, url: &str, outline: &Outline, style: &Style, queries: &Queries) -> TeraResult<Body> {
    let (mut body, fide_href) = (Body::default(), relative(url, &outline.fide_url));
    let raw = |html: String| Event::Html(html.into());
    let mut events = Vec::with_capacity(lesson.nodes.len());
    for (node, _) in &lesson.nodes {
        match node {
            // A wide table scrolls inside this box, which the keyboard must be able to reach.
            Node::Markup(start @ Event::Start(Tag::Table(_))) => {
                events.extend([raw("<div class=\"table\" tabindex=\"0\">".into()), start.clone()])
            }
            Node::Markup(end @ Event::End(TagEnd::Table)) => events.extend([end.clone(), raw("</div>\n".into())]),
            Node::Markup(event) => events.push(event.clone()),
            Node::Link(link) => {
                let mut tag = link.0.clone();
                if let Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } = &mut tag {
                    *dest_url = link.1.href_from(url).into();
                }
                events.push(Event::Start(tag));
            }
            Node::Prose(run, references) if references.is_empty() => events.push(Event::Text(run.text.as_str().into())),
            Node::Prose(run, references) => events.push(raw(with_references(&run.text, references, &fide_href))),
            Node::Fence(info, code) => events.push(raw(highlight::code_block(info, &code.text, queries))),
            Node::Block(block) => {
                let rendered = blocks::render(block, style)?;
                body.solutions.extend(rendered.solutions);
                events.push(raw(rendered.html));
            }
            Node::Moves(moves, picture) => {
                let (moves, board) = (unbroken_castling(moves), picture.inline_svg(style.strings));
                events.push(raw(format!(
"<span class=\"line\" tabindex=\"0\" data-fen=\"{}\"><code>{moves}</code><span class=\"peek\">{board}</span></span>",
picture.position.fen())));
            }
        }
    }
    html::push_html(&mut body.html, events.into_iter());
    Ok(body)
}

fn with_references(text: &str, references: &[(Span, Article)], fide_href: &str) -> String {
    let (mut out, mut done) = (String::with_capacity(text.len() + 100), 0);
    for (words, Article { number, summary, .. }) in references {
        let (before, summary, label) =
            (escaped(&text[done..words.start]), escaped(summary), escaped(&text[words.clone()]));
        out += &format!("{before}<a class=\"fide\" href=\"{fide_href}#{number}\" title=\"{summary}\">{label}</a>");
        done = words.end;
    }
    out + &escaped(&text[done..])
}

/// A line may wrap between moves, but not at the hyphen of `O-O`.
fn unbroken_castling(moves: &str) -> String {
    let word = |word: &str| if word.contains('-') { format!("<span>{}</span>", escaped(word)) } else { escaped(word) };
    moves.split(' ').map(word).collect::<Vec<_>>().join(" ")
}
