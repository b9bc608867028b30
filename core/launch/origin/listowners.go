package origin

import (
	"maps"
	"slices"

	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/objc"
)

// ReadListOwners gives the owner of every method of some classes, by list. A system class can have
// ten thousand methods, so each list is read once, and callers must not change its owners.
func (e *Evidence) ReadListOwners(classes ...*dyld.Class) attach.Owners {
	owners, unread := attach.Owners{}, map[*imageFile][]methodRef{}
	for _, class := range classes {
		for _, side := range objc.Sides {
			for _, list := range attach.AppendAllLists(nil, class, side) {
				switch file := e.files[list.Image]; {
				case len(list.Methods) == 0:
				case list.Image.Owners[list.MethodList] != nil:
					owners[list.MethodList] = list.Image.Owners[list.MethodList]
				case file == nil:
					owners[list.MethodList] = make([]objc.Owner, len(list.Methods))
				case file.listOwners[list.MethodList] != nil:
					owners[list.MethodList] = file.listOwners[list.MethodList]
				default:
					unread[file] = append(unread[file], methodRef{Holder: list.Category, Class: class.Name, Side: side, List: list.MethodList})
				}
			}
		}
	}
	for _, file := range slices.SortedFunc(maps.Keys(unread), byOrder) {
		file.readListOwners(unread[file])
		for _, ref := range unread[file] {
			owners[ref.List] = file.listOwners[ref.List]
		}
	}
	return owners
}

// readListOwners takes one methodRef for each list.
func (file *imageFile) readListOwners(lists []methodRef) {
	if file.listOwners == nil {
		file.listOwners = attach.Owners{}
	}
	owners := file.readOwners(entriesOf(slices.Values(lists)), false)
	for _, ref := range lists {
		count := len(ref.List.Methods)
		file.listOwners[ref.List], owners = owners[:count:count], owners[count:]
	}
}
