package origin

import (
	"maps"
	"runtime"
	"slices"

	"catscan/core/objc"
	"catscan/core/read/code"
)

// openCode gives the reader of an image's code, or nil if there is no file.
func (u *imageFile) openCode() *code.Reader {
	if u == nil {
		return nil
	}
	if u.code == nil {
		u.code = code.Open(u.image, u.open())
		u.evidence.withCode = append(u.evidence.withCode, u)
		u.evidence.codeSize += u.macho.CodeSize()
	}
	return u.code
}

// KeptCodeSize bounds the code that stays in memory. WebAssembly has less, and never gives any back.
func KeptCodeSize() int64 {
	if runtime.GOARCH == "wasm" {
		return 48 << 20
	}
	return 256 << 20
}

// trimCode frees the code that has been read, unless it is so little that keeping it for the next question costs nothing.
func (e *Evidence) trimCode() {
	if e.codeSize <= KeptCodeSize() || e.paused { // paused work may still hold readers
		return
	}
	for _, u := range e.withCode {
		u.code.Close()
		u.code = nil
	}
	e.withCode, e.codeSize = nil, 0
}

// openFunctions gives the code of each definition that has any, and notes its size. It opens the files in order, as a zip requires.
func (e *Evidence) openFunctions(definitions []*Definition) map[*Definition]code.Function {
	byFile := map[*imageFile][]*Definition{}
	for _, d := range definitions {
		if u := e.files[d.List.Image]; u != nil && d.IsMethod() {
			byFile[u] = append(byFile[u], d)
		}
	}
	functions := map[*Definition]code.Function{}
	for _, u := range slices.SortedFunc(maps.Keys(byFile), byOrder) {
		e.pause()
		if reader := u.openCode(); reader != nil {
			for _, d := range byFile[u] {
				functions[d] = reader.Function(d.Address())
				d.CodeSize = functions[d].Size()
			}
		}
	}
	return functions
}

// CompareCode says, for each group of definitions, whether they all have the same code.
func (e *Evidence) CompareCode(groups [][]*Definition) []code.Sameness {
	defer e.trimCode()
	functions, compared := e.openFunctions(slices.Concat(groups...)), make([][]code.Function, len(groups))
	for i, group := range groups {
		var readable []code.Function
		for _, d := range group {
			if function, ok := functions[d]; ok {
				readable = append(readable, function)
			}
		}
		if len(readable) == len(group) {
			compared[i] = readable
		}
	}
	return code.Compare(compared...)
}

// ReadFingerprints fills in the Fingerprint of each definition whose code can be read, and the Build of the others.
func (e *Evidence) ReadFingerprints(definitions []*Definition) {
	defer e.trimCode()
	functions := e.openFunctions(definitions)
	for d, function := range functions {
		d.Fingerprint = function.Fingerprint()
	}
	e.tellTwinsApart(functions)
	digests := map[*objc.Image]string{}
	for d := range functions {
		if image := d.List.Image; d.Fingerprint == "" {
			if digests[image] == "" {
				digests[image] = e.files[image].open().ReadDigest()
			}
			d.Build = digests[image]
		}
	}
}

// ReadSwizzling gives what the code of a linked image, an object or a member does to methods.
func (e *Evidence) ReadSwizzling(image *objc.Image) objc.Swizzling {
	u := e.files[image]
	if u == nil || len(image.Swizzlers) == 0 || !code.Supports(image.Arch) {
		return objc.Swizzling{}
	}
	if u.swizzling == nil {
		e.pause()
		defer e.trimCode()
		u.swizzling = new(u.openCode().FindSwizzles())
	}
	return *u.swizzling
}
