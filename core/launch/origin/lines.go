package origin

import (
	"maps"
	"slices"

	"catscan/core/objc"
)

// lineRequest asks for the source line of an address in an object.
type lineRequest struct {
	address uint64
	owner   *objc.Owner
}

// addLines gives owners their file and line: from the image's debug information where the code is the method's own,
// and otherwise from the one given object that holds the method.
func (file *imageFile) addLines(refs []methodRef, owners []objc.Owner, ownCode []bool) {
	var last *source
	for _, source := range file.sources {
		if source != nil && source.readLines != nil {
			last = source
		}
	}
	addresses := file.addresses(refs)
	lines := last.readLines(addresses)
	byObject := map[*imageFile][]lineRequest{}
	for i, address := range addresses {
		if line := lines[address]; line.Line > 0 && ownCode[i] {
			owners[i].File, owners[i].Line = line.File, line.Line
		} else if m, ok := file.onlyMatch(&refs[i]); ok {
			byObject[m.object] = append(byObject[m.object], lineRequest{m.object.macho.CodeAddress(m.ref.method().IMP), &owners[i]})
		}
	}
	for _, object := range slices.SortedFunc(maps.Keys(byObject), byOrder) {
		object.readLinesFor(byObject[object])
	}
}

// readLinesFor answers all the requests in one pass over an object's line table.
func (file *imageFile) readLinesFor(requests []lineRequest) {
	addresses := make([]uint64, len(requests))
	for i, request := range requests {
		addresses[i] = request.address
	}
	lines := file.open().ReadLinesAt(addresses)
	for _, request := range requests {
		if line := lines[request.address]; line.Line > 0 {
			request.owner.File, request.owner.Line = line.File, line.Line
		}
	}
}
