package check

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"catscan/core/launch/origin"
	"catscan/core/launch/plan"
	"catscan/core/objc"
	"catscan/core/text"
)

// party is whoever can change a definition.
type party struct {
	kind partyKind
	// name is the app's, the pod's or the library's.
	name string
}

type partyKind uint8

const (
	// unknownParty is someone whose code was linked into the app.
	unknownParty partyKind = iota
	user
	// pod is a dependency that is built from source.
	pod
	vendor
	system
)

// partyOf says that a definition is the user's only where the evidence shows it: its object was
// linked straight into the app, or its source lies in a folder with the app's name.
func (f *Finding) partyOf(d *origin.Definition) party {
	image := d.List.Image
	in, source := libraryOfDefinition(d), d.PackageName()
	inApp := in.archive == "" && (f.isApp(image) || f.process.Role == plan.Tests && image.Kind == objc.Bundle)
	switch {
	case objc.SystemPath(image.InstallName):
		return party{system, in.label()}
	case source != "" && (inApp || strings.EqualFold(strings.ReplaceAll(source, "-", "_"), strings.ReplaceAll(in.name(), "-", "_"))):
		return party{pod, source}
	case in.archive == "" && image.Kind.Static():
		return party{unknownParty, in.name()}
	case !inApp:
		return party{vendor, in.label()}
	case d.Owner.Package:
		return party{vendor, strings.TrimSuffix(d.Owner.Object, ".o")}
	case in.objectKnown || slices.Contains(strings.Split(path.Dir(d.Owner.File), "/"), in.name()):
		return party{user, in.name()}
	default:
		return party{unknownParty, in.name()}
	}
}

// isApp reports whether an image holds the app's own code, which Xcode moves into a dylib in a debug build.
func (f *Finding) isApp(image *objc.Image) bool {
	return image == f.process.Main || image.IsDebugDylib()
}

// Yours reports whether the evidence shows a definition to be the user's own.
func (f *Finding) Yours(d *origin.Definition) bool { return f.partyOf(d).kind == user }

// possessive names a party's definition: "yours", or "Ads's".
func (p party) possessive() text.Message {
	if p.kind == user {
		return text.New("sender.yours")
	}
	return text.New("sender.theirs", "name", p.name)
}

// library is the code that is linked as one piece: a static library within an image, or else the image's own.
type library struct {
	image   *objc.Image
	archive string
	// folder tells it from another library of the same file name. It is empty, or ends in a slash.
	folder string
	// objectKnown is false where an image's code may have come from any static library, or none.
	objectKnown bool
}

func libraryOfDefinition(d *origin.Definition) library {
	return libraryOf(d.List.Image, d.Owner.Folder, d.Owner.Object)
}

func libraryOfSender(s origin.Sender) library { return libraryOf(s.Image, s.Folder, s.Object) }

func libraryOf(image *objc.Image, folder, object string) library {
	archive := origin.LibraryOf(object)
	switch {
	case image.Kind.Static() && image.Library != nil:
		return library{image.Library, image.BaseName(), "", true}
	case image.Kind.Static():
		return library{image, "", "", true}
	default:
		return library{image, archive, folder, archive != "" || object != "" && !origin.IsLTOObject(object)}
	}
}

func (l library) file() string {
	return cmp.Or(l.archive, strings.TrimSuffix(l.image.BaseName(), objc.DebugDylibSuffix))
}

// name is the one that a linker's flag or a pod has.
func (l library) name() string { return origin.LibraryName(l.file()) }

// label names the library in a sentence. One that has a namesake goes by its path.
func (l library) label() string {
	if folder := cmp.Or(l.folder, l.image.Folder()); folder != "" {
		return folder + l.file()
	}
	return origin.LibraryLabel(l.file())
}

// sourcePlace gives where a definition can be found: its file and line, or else its object or its name.
func sourcePlace(d *origin.Definition) text.Message {
	switch {
	case !d.SourceLine().IsZero():
		return d.SourceLine()
	case d.Owner.Object != "":
		return text.Plain(d.Owner.Place())
	default:
		return d.Label()
	}
}
