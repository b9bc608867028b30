package input

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"catscan/core/objc"
	"catscan/core/parallel"
	"catscan/core/read/macho"
	"catscan/core/text"
)

// loadedMember is a member that has been read. Its image is nil if it is not an object or is unreadable.
type loadedMember struct {
	*member
	file    *macho.File
	image   *objc.Image
	problem text.Message
}

func (s *Slice) loadArchive(loaded *Loaded) {
	library := &objc.Image{Header: s.Header}
	var problems []text.Message
	members, err := s.loadMembers()
	for _, m := range members {
		if !m.problem.IsZero() {
			problems = append(problems, text.New("unread.member", "member", m.name, "reason", m.problem))
		}
		if m.image != nil {
			m.image.Member, m.image.Library = path.Base(m.name), library
			library.Members, loaded.Objects = append(library.Members, m.image), append(loaded.Objects, m.file)
			library.MinOS = max(library.MinOS, m.image.MinOS)
			library.Platform = cmp.Or(library.Platform, m.image.Platform)
			library.Swizzlers = append(library.Swizzlers, m.image.Swizzlers...)
		}
	}
	if err != nil {
		problems = append(problems, macho.ReadError(err))
	}
	slices.Sort(library.Swizzlers)
	library.Swizzlers = slices.Compact(library.Swizzlers)
	switch {
	case len(problems) == 1:
		loaded.Problem = problems[0]
	case len(problems) > 1:
		loaded.Problem = text.New("unread.members", "count", len(problems), "first", problems[0])
	}
	if len(library.Members) > 0 || len(problems) == 0 {
		loaded.Image = library
	}
}

// loadMembers reads the members up to the first error: one by one in a compressed zip entry, and otherwise on every
// core.
func (s *Slice) loadMembers() (members []loadedMember, err error) {
	streamed := s.File.deflated != nil
	for m, failure := range s.readMembers() {
		if failure != nil {
			err = failure
			break
		}
		members = append(members, loadedMember{member: m})
		if streamed {
			members[len(members)-1].load(s.Arch)
		}
	}
	if streamed {
		return members, err
	}
	archives := make([]archive, parallel.Workers())
	for i := range archives {
		archives[i] = archive{reader: s.reader(), bufferUpTo: smallMember}
	}
	parallel.For(len(members), func(worker, i int) {
		members[i].archive = &archives[worker]
		members[i].load(s.Arch)
	})
	return members, err
}

func (m *loadedMember) load(arch string) {
	defer recoverAsProblem(&m.problem)
	m.file, m.image, m.problem = m.read(arch)
}

func (m *member) read(arch string) (*macho.File, *objc.Image, text.Message) {
	format, err := m.readFormat()
	switch {
	case err != nil:
		return nil, nil, macho.ReadError(err)
	case format == formatBitcode:
		return nil, nil, text.New("unread.bitcode")
	case format != formatMachO && (m.size == 0 || path.Ext(m.name) != ".o"):
		return nil, nil, text.Message{}
	}
	file, err := macho.Open(m, m.size)
	if err != nil {
		return nil, nil, macho.ReadError(err)
	}
	if file.Kind != objc.Object || ArchRank(file.Arch) != ArchRank(arch) && !strings.HasPrefix(arch, file.Arch) {
		return nil, nil, text.New("unread.strayMember", "arch", arch)
	}
	image, problem := file.Read()
	return file, image, problem
}
