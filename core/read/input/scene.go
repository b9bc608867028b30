package input

import (
	"bytes"
	"errors"
	"io"

	"catscan/core/read/macho"
	"catscan/core/scene"
	"catscan/core/text"
)

// readScene reads a JSON file and reports whether it is meant as a scene: the user named it, or it contains a scene's
// marker key. JSON inside a bundle is only an asset.
func (f *File) readScene() bool {
	if !f.Given && f.Bundle != "" {
		return false
	}
	defer f.Release()
	data, err := io.ReadAll(io.LimitReader(f.OpenText(), scene.MaxSize+1))
	if !f.Given && !bytes.Contains(data, []byte(`"`+scene.Marker+`"`)) {
		return false
	}
	if err == nil && len(data) <= scene.MaxSize {
		err = f.Verify()
	}
	if err != nil {
		f.Problem = macho.ReadError(err)
	} else if f.Scene, err = scene.Parse(data); err != nil {
		f.Problem, _ = errors.AsType[text.Message](err)
	} else {
		f.Kind = Scene
	}
	return true
}
