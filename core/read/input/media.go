package input

import (
	"archive/zip"
	"path"
	"slices"
	"strings"
)

// mediaExtensions are those of pictures, sounds and films whose formats are compressed.
var mediaExtensions = []string{".aac", ".gif", ".heic", ".jpeg", ".jpg", ".m4a", ".mov", ".mp3", ".mp4", ".ogg", ".png", ".webp"}

// isMedia tells a picture, a sound or a film from a zip's directory alone. Code under such a name would have shrunk,
// provided that the zip compresses at all. Media are most of many apps, and a browser is slow to read even their first bytes.
func isMedia(entry *zip.File) bool {
	return entry.Method == zip.Deflate && !shrank(entry) && slices.Contains(mediaExtensions, strings.ToLower(path.Ext(entry.Name)))
}

// shrank reports whether compressing saved a tenth of an entry.
func shrank(entry *zip.File) bool {
	return entry.CompressedSize64 < entry.UncompressedSize64-entry.UncompressedSize64/10
}
