package origin

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"catscan/core/objc"
	"catscan/core/text"
)

// wanted is the evidence that was not given, and that would name an unknown owner. Its value is its sentence's key in
// the catalogue, and is empty where nothing would help.
type wanted string

const (
	wantedDSYM           wanted = "dsym"
	wantedDSYMOrLibrary  wanted = "dsymOrLibraries"
	wantedFrameworksDSYM wanted = "frameworksDSYM"
	wantedLinkMap        wanted = "linkMap"
	wantedLibrary        wanted = "libraries"
)

// WantsEvidence reports whether evidence that was not given would name the owner.
func (d *Definition) WantsEvidence() bool { return d.wanted != "" }

// OnlyLibrariesHelp reports whether the unknown owners among some definitions can be named by the libraries alone, and by no dSYM or link map.
func OnlyLibrariesHelp(definitions []*Definition) bool {
	return !slices.ContainsFunc(definitions, func(d *Definition) bool { return d.WantsEvidence() && d.wanted != wantedLibrary })
}

func (file *imageFile) findWanted(d *Definition) wanted {
	if d.Owner.Known || d.namedByImage() {
		return ""
	}
	switch {
	case d.Owner.Nameless:
		// The linker had no name for this code either, or gave it several.
		if file.evidence.hasStatic || len(d.Owner.Candidates) > 0 {
			return ""
		}
		return wantedLibrary
	case wantedIfStripped(file.image) == wantedDSYM && !file.evidence.hasStatic:
		return wantedDSYMOrLibrary
	default:
		return wantedIfStripped(file.image)
	}
}

func wantedIfStripped(image *objc.Image) wanted {
	switch {
	case image.UUID == [16]byte{}:
		return wantedLinkMap
	case image.Kind != objc.Executable:
		return wantedFrameworksDSYM
	default:
		return wantedDSYM
	}
}

// Naming is the evidence that names an owner in one image. It is zero where none would.
type Naming struct {
	wanted wanted
	image  *objc.Image
}

// Naming gives what would name the owner or, if that is known, what would name it in a stripped build of its image.
func (d *Definition) Naming() Naming {
	if d.Owner.Known {
		return Naming{wantedIfStripped(d.List.Image), d.List.Image}
	}
	return Naming{d.wanted, d.List.Image}
}

// IsZero reports whether no evidence would help.
func (n Naming) IsZero() bool { return n.wanted == "" }

// Message names the evidence in a few words.
func (n Naming) Message() text.Message {
	args := []any{"image", n.image.Name(), "dsym", dSYMName(n.image)}
	switch n.wanted {
	case wantedLinkMap:
		return text.New("evidence.itsLinkMap", args...)
	case wantedLibrary:
		return text.New("evidence.itsLibraries", args...)
	case wantedFrameworksDSYM:
		return text.New("evidence.itsBuildersDSYM", args...)
	default:
		return text.New("evidence.itsDSYM", args...)
	}
}

func dSYMName(image *objc.Image) string { return path.Base(ProductName(image)) + ".dSYM" }

// probeNames reports whether the names that the linker had are at hand: in a dSYM, a link map or the image itself.
func (file *imageFile) probeNames() bool {
	return slices.ContainsFunc(file.sources, func(s *source) bool { return s != nil && s != file.sources[ownSymbols] }) || !file.probeStripped()
}

// probeStripped reports whether the image's own symbols name none of a sample of its methods.
func (file *imageFile) probeStripped() bool {
	const sampleSize = 256
	if file.stripped != nil {
		return *file.stripped
	}
	var sample []methodRef
	for ref := range methodLists(file.image) {
		if len(ref.List.Methods) > 0 && len(sample) < sampleSize {
			sample = append(sample, ref)
		}
	}
	file.stripped = new(true)
	for _, symbols := range file.sources[ownSymbols].readSymbols(file.addresses(sample)) {
		for _, symbol := range symbols {
			if _, _, _, _, isMethod := objc.ParseMethodName(symbol.Name); isMethod {
				*file.stripped = false
			}
		}
	}
	return *file.stripped
}

// EvidenceWanted says, in a sentence for each image, what to add so that the unknown owners among some definitions get names.
func EvidenceWanted(definitions []*Definition) (sentences []text.Message) {
	asked := map[*objc.Image]bool{}
	for _, d := range definitions {
		if image := d.List.Image; d.WantsEvidence() && !asked[image] {
			asked[image] = true
			id := image.UUID
			uuid := fmt.Sprintf("%X-%X-%X-%X-%X", id[:4], id[4:6], id[6:8], id[8:10], id[10:])
			sentences = append(sentences, text.New("evidence."+string(d.wanted), "image", image.Name(), "dsym", dSYMName(image), "uuid", uuid))
		}
	}
	return sentences
}

// ProductName gives Kit.framework or Shop.app for the binary of a bundle, and for any other image its Name.
func ProductName(image *objc.Image) string {
	name := path.Base(image.Path)
	for folder := path.Dir(image.Path); folder != "." && folder != "/"; folder = path.Dir(folder) {
		switch {
		case strings.TrimSuffix(path.Base(folder), path.Ext(folder)) != name || path.Ext(folder) == "":
		case image.Namesake:
			return folder
		default:
			return path.Base(folder)
		}
	}
	return image.Name()
}
