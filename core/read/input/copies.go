package input

import (
	"bytes"
	"io"
	"path"
	"slices"
	"strings"

	"catscan/core/read/macho"
)

// InVersionFolder reports whether a location is in a framework's Versions/A or the like. That is the real binary; the
// others are symbolic links to it, or copies made from those links.
func InVersionFolder(location string) bool {
	version := path.Dir(location)
	return path.Base(path.Dir(version)) == "Versions" && path.Base(version) != "Current"
}

// dropStaticCopies keeps one of several identical static libraries. It compares bytes, since they have no UUID.
// Identical objects may really be linked twice, so an object is dropped only if the same path was given twice.
func (s *Set) dropStaticCopies() {
	type candidateKey struct {
		name, place string
		size        int64
	}
	candidates := map[candidateKey][]*File{}
	for _, file := range s.Files {
		if file.Kind == Binary {
			key := candidateKey{name: path.Base(file.Location), size: file.size}
			switch path.Ext(key.name) {
			case ".o":
				key.place = file.Location
			case ".a":
				key.name = unversioned(key.name)
			}
			candidates[key] = append(candidates[key], file)
		}
	}
	copies := map[*File]bool{}
	for _, files := range candidates {
		if len(files) == 1 || !files[0].OpenSlice(files[0].slices[0].Arch).Kind.Static() {
			continue
		}
		kept := files[max(slices.IndexFunc(files, func(file *File) bool { return InVersionFolder(file.Location) }), 0)]
		for _, file := range files {
			copies[file] = file != kept && sameBytes(file.content, kept.content, file.size)
			file.Release()
			kept.Release()
		}
	}
	s.Files = slices.DeleteFunc(s.Files, func(file *File) bool { return copies[file] })
}

// unversioned turns libA-1.2.a or libA.1.a into libA.a, which is commonly a link to it.
func unversioned(library string) string {
	name := strings.TrimSuffix(library, ".a")
	stem := strings.TrimRight(name, "0123456789.-")
	if version := strings.IndexAny(name[len(stem):], ".-"); version >= 0 {
		return name[:len(stem)+version] + ".a"
	}
	return library
}

// SplitArchivedObjects separates out the objects found in a folder that are also members of one of the libraries. A
// build folder has every object twice in this way.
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
		file.Release()
		if archived {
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
		if readFull(left[:n], a, offset) != nil || readFull(right[:n], b, offset) != nil || !bytes.Equal(left[:n], right[:n]) {
			return false
		}
	}
	return true
}
