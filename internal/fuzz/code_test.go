package fuzz

import (
	"bytes"
	"maps"
	"slices"
	"testing"

	"catscan/core/objc"
	"catscan/core/read/code"
	"catscan/core/read/macho"
)

// FuzzCode covers the decoders and all that reads code: comparing, fingerprints, senders and swizzles.
func FuzzCode(f *testing.F) {
	for _, image := range images(f) {
		f.Add(image)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		frugal(t)
		file, err := macho.Open(bytes.NewReader(data), int64(len(data)))
		if err != nil {
			return
		}
		image, _ := file.Read()
		if image == nil {
			return
		}
		selectors := map[string]bool{}
		for _, selector := range file.ReadSelectorReferences() {
			selectors[selector] = true
		}
		reader := code.Open(image, file)
		defer reader.Close()
		var functions []code.Function
		for _, category := range image.Categories[:min(len(image.Categories), 4)] {
			for _, side := range objc.Sides {
				for _, method := range category.Methods[side].Entries()[:min(len(category.Methods[side].Entries()), 8)] {
					functions = append(functions, reader.Function(method.IMP))
				}
			}
		}
		for _, function := range functions {
			function.Fingerprint()
			code.Compare([]code.Function{function, functions[0]})
			code.Match(function, functions[0])
		}
		code.HashTables(maps.Collect(slices.All(functions)))
		if len(functions) > 0 && !slices.ContainsFunc(functions, func(f code.Function) bool { return f.Fingerprint() == "" }) {
			code.TellApart(functions)
			code.FindLandmarks(functions, make([][][]string, len(functions)))
		}
		if !code.Supports(file.Arch) {
			return
		}
		if found := code.FindSelectors(file, selectors); found != nil {
			reader.FindUses(found)
		}
		reader.FindSwizzles()
	})
}
