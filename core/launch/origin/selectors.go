package origin

import "catscan/core/objc"

// ReadReferencedSelectors gives the wanted selectors that the code of linked images refers to, each with the first such image.
func (e *Evidence) ReadReferencedSelectors(images []*objc.Image, wanted func(selector string) bool) map[string]*objc.Image {
	files, _ := e.objectFiles(images)
	found := map[string]*objc.Image{}
	for _, file := range files {
		for _, selector := range file.open().ReadSelectorReferences() {
			if wanted(selector) && found[selector] == nil {
				found[selector] = file.image
			}
		}
	}
	return found
}

// ReadProtocolSelectors gives the selectors that the protocols of some images declare.
func (e *Evidence) ReadProtocolSelectors(images []*objc.Image) map[string]bool {
	files, _ := e.objectFiles(images)
	declared := map[string]bool{}
	for _, file := range files {
		for selector := range file.open().ReadProtocolSelectors() {
			declared[selector] = true
		}
	}
	return declared
}
