package input

import (
	"bytes"
	"io"
	"path"

	"golang.org/x/text/transform"

	"catscan/core/read/console"
	"catscan/core/read/macho"
	"catscan/core/text"
)

// readConsoleLog reports whether a text file holds lines of the runtime's, and keeps them. A file that the user did not
// name must be a .log or a .txt outside any bundle, with such a line near its start.
func (f *File) readConsoleLog(head []byte) bool {
	const start = 64 << 10
	extension := path.Ext(f.Location)
	if !f.Given && (f.Bundle != "" || extension != ".log" && extension != ".txt") {
		return false
	}
	if decoded, _, _ := transform.Bytes(textDecoder(), head); bytes.IndexByte(decoded, 0) >= 0 {
		return false
	}
	defer f.Release()
	if !f.Given {
		if runs, _ := console.Read(io.LimitReader(f.OpenText(), start)); len(runs) == 0 {
			return false
		}
	}
	runs, err := console.Read(io.LimitReader(f.OpenText(), MaxImageSize))
	if err == nil && len(runs) == 0 {
		return false
	}
	if err == nil {
		err = f.Verify()
	}
	if err != nil {
		f.Problem = macho.ReadError(err)
		return true
	}
	f.Kind, f.Runs, f.Problem = ConsoleLog, runs, text.Message{}
	return true
}
