//! Documents whose characters would pass for cells where any character is one.

/// The kind of the document, if it is known to hold no grid that can be read as text.
pub(super) fn other_kind(text: &str) -> Option<&'static str> {
    let text = text.trim();
    if text.starts_with("{\\rtf") {
        Some("a document in RTF")
    } else if text.starts_with('{') {
        project_in_json(text)
    } else if is_xml(text) {
        Some("XML")
    } else {
        None
    }
}

fn project_in_json(text: &str) -> Option<&'static str> {
    let has_any = |keys: &[&str]| keys.iter().any(|key| text.contains(key));
    if has_any(&["\"tiledversion\"", "\"tilelayer\""]) {
        Some("a Tiled map in JSON, not in .tmx")
    } else if has_any(&["\"LDtk Project JSON\"", "\"layerInstances\""]) {
        Some("an LDtk project")
    } else {
        None
    }
}

fn is_xml(text: &str) -> bool {
    let Some(tag) = text.strip_prefix('<') else {
        return false;
    };
    let has_prolog = ["?xml", "!DOCTYPE", "!doctype", "!--"]
        .iter()
        .any(|it| tag.starts_with(it));
    let closes_an_element = text.ends_with("/>") || text.ends_with('>') && text.contains("</");
    has_prolog || tag.starts_with(char::is_alphabetic) && closes_an_element
}
