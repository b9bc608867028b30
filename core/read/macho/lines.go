package macho

import (
	"debug/dwarf"
	"slices"
)

// maxDWARF bounds the debug information that is read for line numbers, which
// debug/dwarf needs in memory as a whole.
const maxDWARF = 256 << 20

// Line is a place in a source file.
type Line struct {
	File string
	Line int
}

// ReadLinesAt reads the source lines of functions from the DWARF of a dSYM or an object. Damaged DWARF is not an error; it
// only gives fewer lines.
func (f *File) ReadLinesAt(addresses []uint64) (lines map[uint64]Line) {
	f.dwarfOnce.Do(func() { f.dwarf = f.readDWARF() })
	if f.dwarf == nil {
		return nil
	}
	defer func() { _ = recover() }() // debug/dwarf says that it is not hardened
	lines = map[uint64]Line{}
	sorted := slices.Sorted(slices.Values(addresses))
	for units := f.dwarf.Reader(); ; units.SkipChildren() {
		unit, err := units.Next()
		if err != nil || unit == nil || unit.Tag == 0 { // on a number that never ends, Next gives null entries forever
			return lines
		}
		ranges, _ := f.dwarf.Ranges(unit)
		if slices.ContainsFunc(ranges, func(r [2]uint64) bool {
			i, _ := slices.BinarySearch(sorted, r[0])
			return i < len(sorted) && sorted[i] < r[1]
		}) {
			f.collectLines(unit, sorted, lines)
		}
	}
}

func (f *File) collectLines(unit *dwarf.Entry, sorted []uint64, lines map[uint64]Line) {
	rows, err := f.dwarf.LineReader(unit)
	if err != nil || rows == nil {
		return
	}
	var row dwarf.LineEntry
	for rows.Next(&row) == nil {
		_, wanted := slices.BinarySearch(sorted, row.Address)
		if wanted && !row.EndSequence && row.File != nil && lines[row.Address].Line == 0 {
			lines[row.Address] = Line{File: row.File.Name, Line: row.Line}
		}
	}
}

func (f *File) readDWARF() *dwarf.Data {
	// Section names are cut at 16 bytes. The last four are DWARF 5's.
	names := [...][2]string{
		{"__debug_abbrev"}, {"__debug_info"}, {"__debug_line"}, {"__debug_ranges"}, {"__debug_str"},
		{"__debug_addr", ".debug_addr"}, {"__debug_line_str", ".debug_line_str"},
		{"__debug_str_offs", ".debug_str_offsets"}, {"__debug_rnglists", ".debug_rnglists"},
	}
	var sections [len(names)][]byte
	room := uint64(maxDWARF)
	for _, s := range f.sections {
		i := slices.IndexFunc(names[:], func(name [2]string) bool { return name[0] == s.name })
		if i < 0 {
			continue
		}
		if s.size > room {
			return nil
		}
		room -= s.size
		sections[i], _ = f.read(s.span)
	}
	data, err := dwarf.New(sections[0], nil, nil, sections[1], sections[2], nil, sections[3], sections[4])
	for i := 5; err == nil && i < len(names); i++ {
		err = data.AddSection(names[i][1], sections[i])
	}
	if err != nil {
		return nil
	}
	return data
}
