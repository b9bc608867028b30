package origin

import (
	"maps"
	"runtime"
	"slices"

	"catscan/core/objc"
	"catscan/core/read/code"
)

// openCode gives the reader of an image's code, or nil if there is no file.
func (file *imageFile) openCode() *code.Reader {
	if file == nil {
		return nil
	}
	if file.code == nil {
		file.code = code.Open(file.image, file.open())
		file.evidence.withCode = append(file.evidence.withCode, file)
		file.evidence.codeSize += file.macho.CodeSize()
	}
	return file.code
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
	for _, file := range e.withCode {
		file.code.Close()
		file.code = nil
	}
	e.withCode, e.codeSize = nil, 0
}

// openFunctions gives the code of each definition that has any, and notes its size. It opens the files in order, as a zip requires.
func (e *Evidence) openFunctions(definitions []*Definition) map[*Definition]code.Function {
	byFile := map[*imageFile][]*Definition{}
	for _, d := range definitions {
		if file := e.files[d.List.Image]; file != nil && d.IsMethod() {
			byFile[file] = append(byFile[file], d)
		}
	}
	functions := map[*Definition]code.Function{}
	for _, file := range slices.SortedFunc(maps.Keys(byFile), byOrder) {
		e.pause()
		if reader := file.openCode(); reader != nil {
			for _, d := range byFile[file] {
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
	e.readFingerprints(e.openFunctions(definitions))
}

// ReadIdentities reads the fingerprints, and the Tables too, for which it searches the code of each image that has any.
func (e *Evidence) ReadIdentities(definitions []*Definition) {
	defer e.trimCode()
	functions := e.openFunctions(definitions)
	e.readFingerprints(functions)
	for d, hash := range code.HashTables(functions) {
		d.Tables = hash
	}
}

func (e *Evidence) readFingerprints(functions map[*Definition]code.Function) {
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
	file := e.files[image]
	if file == nil || len(image.Swizzlers) == 0 || !code.Supports(image.Arch) {
		return objc.Swizzling{}
	}
	if file.swizzling == nil {
		e.pause()
		defer e.trimCode()
		file.swizzling = new(file.openCode().FindSwizzles())
	}
	return *file.swizzling
}
