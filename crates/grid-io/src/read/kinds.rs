//! Tells the kind of a file from its content.

/// A kind of file that is not text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Binary {
    Picture(PictureKind),
    Npy,
    /// No grid is read from it; the string names it.
    Other(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PictureKind {
    Bmp,
    Jpeg,
    Netpbm,
    Png,
    Tiff,
}

pub(super) fn binary(bytes: &[u8]) -> Option<Binary> {
    // A title may start with the letters of a signature, but has no control characters.
    let is_control = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
    let is_not_text = bytes.iter().take(64).any(is_control);
    let has_at =
        |at: usize, signature: &[u8]| bytes.get(at..).is_some_and(|it| it.starts_with(signature));
    let kind = match bytes {
        [0x89, b'P', b'N', b'G', ..] => Binary::Picture(PictureKind::Png),
        [0xFF, 0xD8, 0xFF, ..] => Binary::Picture(PictureKind::Jpeg),
        [b'I', b'I', b'*' | b'+', 0, ..] | [b'M', b'M', 0, b'*' | b'+', ..] => {
            Binary::Picture(PictureKind::Tiff)
        }
        [b'B', b'M', ..] if is_not_text => Binary::Picture(PictureKind::Bmp),
        [b'P', b'1'..=b'6', rest @ ..] if is_netpbm_header(rest) => {
            Binary::Picture(PictureKind::Netpbm)
        }
        _ if has_at(0, b"\x93NUMPY") => Binary::Npy,
        _ if has_at(0, b"GIF87a") || has_at(0, b"GIF89a") => Binary::Other("a GIF"),
        _ if has_at(0, b"RIFF") && has_at(8, b"WEBP") => Binary::Other("a WebP picture"),
        _ if has_at(0, b"P7\nWIDTH") => Binary::Other("a PAM picture"),
        _ if has_at(0, b"%PDF-") => Binary::Other("a PDF"),
        _ if has_at(0, b"PK\x03\x04") => {
            Binary::Other("a workbook, an .npz or another ZIP archive")
        }
        _ if has_at(0, b"\xD0\xCF\x11\xE0") => Binary::Other("a workbook or document of Office 97"),
        _ if has_at(0, b"\x1F\x8B") => Binary::Other("a gzip archive"),
        _ if has_at(0, b"\x89HDF") => Binary::Other("an HDF5 file"),
        _ if has_at(0, b"MATLAB 5.0 MAT") || has_at(0, b"MATLAB 7.3 MAT") => {
            Binary::Other("a MATLAB file")
        }
        _ if is_not_text && has_at(4, b"ftyp") => Binary::Other("an AVIF, a HEIC or a video"),
        _ if is_not_text && has_at(0, b"8BPS") => Binary::Other("a Photoshop document"),
        _ => return None,
    };
    Some(kind)
}

/// Whether a gap and then a size or a comment follow the signature, unlike in the title `P1 plan`.
fn is_netpbm_header(rest: &[u8]) -> bool {
    let has_gap = rest
        .first()
        .is_some_and(|&byte| byte.is_ascii_whitespace() || byte == b'#');
    has_gap
        && rest
            .trim_ascii_start()
            .first()
            .is_none_or(|&byte| byte.is_ascii_digit() || byte == b'#')
}

/// As much of a text as shows its kind.
fn head(text: &str) -> &str {
    text.char_indices()
        .nth(1 << 14)
        .map_or(text, |(end, _)| &text[..end])
}

pub(super) fn is_tiled_map(text: &str) -> bool {
    let head = head(text).trim_start();
    let root_attributes = head
        .split_once("<map")
        .and_then(|(_, rest)| rest.split('>').next());
    head.starts_with('<') && root_attributes.is_some_and(|it| it.contains("orientation="))
}

/// A grid may stand under a title such as `origin:`, or beside such keys in JSON.
pub(super) fn is_ros_map(text: &str) -> bool {
    let head = head(text);
    let has_key = |key: &str| {
        head.match_indices(key).any(|(at, _)| {
            head[at + key.len()..]
                .trim_start_matches(['"', '\'', ' '])
                .starts_with(':')
        })
    };
    let has_threshold = has_key("free_thresh") || has_key("occupied_thresh");
    let has_frame = has_key("resolution") && has_key("origin");
    let has_a_list = head.contains("[[");
    has_threshold && (has_frame || has_key("image")) || has_frame && has_key("image") && !has_a_list
}
