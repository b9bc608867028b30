package macho

// ClassNames gives the section where compilers put the names of classes,
// protocols and categories, with its address. ld64 leaves a category's name
// there even after merging it away. Newer lld folds the section into __cstring.
func (f *File) ClassNames() (address uint64, names []byte) {
	for _, name := range [...]string{"__objc_classname", "__cstring"} {
		for _, s := range f.sections {
			if s.name == name && s.onDisk {
				names, _ = f.read(s.span) // what cannot be read is no evidence
				return s.address, names
			}
		}
	}
	return 0, nil
}
