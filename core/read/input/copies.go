package input

import (
	"bytes"
	"io"
	"path"
	"slices"
	"strings"

	"catscan/core/read/macho"
)

// Original reports whether a location is where a framework keeps its binary,
// and so not one of the copies that flattening its symbolic links leaves.
func Original(location string) bool {
	version := path.Dir(location)
	return path.Base(path.Dir(version)) == "Versions" && path.Base(version) != "Current"
}

// dropStaticCopies keeps one of several equal static libraries, which have no
// UUID to tell by. Equal objects may well be linked twice, so those count as
// copies only where one was given twice.
func (s *Set) dropStaticCopies() {
	type likeness struct {
		name, place string
		size        int64
	}
	alike := map[likeness][]*File{}
	for _, file := range s.Files {
		if file.Kind == Binary {
			key := likeness{name: path.Base(file.Location), size: file.size}
			switch path.Ext(key.name) {
			case ".o":
				key.place = file.Location
			case ".a":
				key.name = unversioned(key.name)
			}
			alike[key] = append(alike[key], file)
		}
	}
	copies := map[*File]bool{}
	for _, files := range alike {
		if len(files) == 1 || !isStatic(files[0]) {
			continue
		}
		kept := files[max(slices.IndexFunc(files, func(file *File) bool { return Original(file.Location) }), 0)]
		for _, file := range files {
			copies[file] = file != kept && sameBytes(file.content, kept.content, file.size)
			file.Release()
			kept.Release()
		}
	}
	s.Files = slices.DeleteFunc(s.Files, func(file *File) bool { return copies[file] })
}

// unversioned gives the libA.a that is commonly a link to libA-1.2.a or libA.1.a.
func unversioned(library string) string {
	name := strings.TrimSuffix(library, ".a")
	stem := strings.TrimRight(name, "0123456789.-")
	if version := strings.IndexAny(name[len(stem):], ".-"); version >= 0 {
		return name[:len(stem)+version] + ".a"
	}
	return library
}

func isStatic(file *File) bool { return file.Slice(file.slices[0].Arch).Kind.Static() }

// SplitArchivedObjects sets apart each object found in a folder that is also a
// member of one of the libraries, as a build folder has every object twice.
func SplitArchivedObjects(statics []*Loaded) (kept, copies []*Loaded) {
	members := map[string][]*macho.File{}
	for _, static := range statics {
		for i, member := range static.Image.Members {
			members[member.Member] = append(members[member.Member], static.Objects[i])
		}
	}
	for _, static := range statics {
		file, object := static.Slice.File, static.Slice.MachO
		archived := object != nil && !file.Given && slices.ContainsFunc(members[path.Base(file.Location)], func(member *macho.File) bool {
			const padding = 8
			extra := member.Size() - object.Size()
			return extra >= 0 && extra < padding && sameBytes(object.Reader(), member.Reader(), object.Size())
		})
		if file.Release(); archived {
			copies = append(copies, static)
		} else {
			kept = append(kept, static)
		}
	}
	return kept, copies
}

func sameBytes(a, b io.ReaderAt, size int64) bool {
	block := min(size, 1<<20)
	left, right := make([]byte, block), make([]byte, block)
	for offset := int64(0); offset < size; offset += block {
		n := min(block, size-offset)
		if fill(left[:n], a, offset) != nil || fill(right[:n], b, offset) != nil || !bytes.Equal(left[:n], right[:n]) {
			return false
		}
	}
	return true
}
