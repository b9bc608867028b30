package objc

import (
	"path"
	"strings"
)

// Kind says how an image gets into a process.
type Kind uint8

// The kinds of image.
const (
	Executable Kind = iota
	Dylib
	Bundle
	Object
	// Archive is a static library: an image that only has Members.
	Archive
	// DSYM holds the symbols of another image, and no metadata.
	DSYM
)

// Static reports whether a linker, not the loader, decides where the image goes.
func (k Kind) Static() bool { return k == Object || k == Archive }

// Header is what an image's Mach-O header and load commands say.
type Header struct {
	Kind     Kind
	Arch     string
	Platform Platform
	MinOS    Version
	// Zippered images are built for macOS and Mac Catalyst at once.
	Zippered bool
	// Interposes is set for an image that has dyld replace functions of other images.
	Interposes bool
	// PointerSize is 4 or 8.
	PointerSize int
	// UUID is zero where there is none.
	UUID        [16]byte
	InstallName string
	RPaths      []string
	Links       []Link
}

// Link is a dependency, in load-command order.
type Link struct {
	Name                            string
	Weak, Reexport, Upward, Delayed bool
}

// SystemPath reports whether an install name belongs to the operating system.
func SystemPath(installName string) bool {
	return strings.HasPrefix(installName, "/System/") || strings.HasPrefix(installName, "/usr/lib/")
}

// Image is one architecture of an executable, library, bundle or object.
type Image struct {
	Header
	// Path names the image in reports. A member has its library's.
	Path string
	// Namesake is set where another file of the same process has the same file name.
	Namesake bool
	// Member is the object's name in Library, for a member of a static library.
	Member  string
	Library *Image
	Members []*Image

	// Classes is __objc_classlist. Stubs are the Swift classes that it leaves out.
	Classes, Stubs []*Class
	// Categories is __objc_catlist, then __objc_catlist2: the order of attachment.
	Categories []*Category
	// NonLazyClasses and NonLazyCategories are the ones with +load, in call order.
	NonLazyClasses    []*Class
	NonLazyCategories []*Category

	// Exports lists the symbols of the image's classes, and those that it re-exports one by one. It is nil for a scene's
	// image and for a static library, whose members have their own.
	Exports func() []Export
	// AliasedClasses gives the name of another image's class by a symbol that does not spell it, where this image proves the name.
	AliasedClasses map[string]string

	// Swizzlers are the imported runtime functions that can replace a method.
	Swizzlers []string
	// Swizzles are those of a scene's image, which has no code to read them from.
	Swizzles []Swizzle
	// Owners gives the owner of each entry of each method list. Only a scene's images have it, as they have no
	// symbols.
	Owners map[*MethodList][]Owner
}

// InFile reports whether the image was read from a Mach-O file rather than built from a scene.
func (i *Image) InFile() bool { return i.Owners == nil }

// IsFramework reports whether the image is a dynamic library or a plug-in.
func (i *Image) IsFramework() bool { return i.Kind == Dylib || i.Kind == Bundle }

// DebugDylibSuffix ends the name of the library into which Xcode moves an app's own code in a debug build.
const DebugDylibSuffix = ".debug.dylib"

// IsDebugDylib reports whether the image is such a library.
func (i *Image) IsDebugDylib() bool { return strings.HasSuffix(i.Path, DebugDylibSuffix) }

// Objects gives the images that hold the metadata: the members, or the image itself.
func (i *Image) Objects() []*Image {
	if i.Kind == Archive {
		return i.Members
	}
	return []*Image{i}
}

// Container gives the image that a process lists: a member's library, or the image itself.
func (i *Image) Container() *Image {
	if i.Library != nil {
		return i.Library
	}
	return i
}

// FileName is the file's name, and for a member libAds.a(V2.o), as linkers write it.
func (i *Image) FileName() string {
	if i.Library != nil {
		return i.BaseName() + "(" + i.Member + ")"
	}
	return i.BaseName()
}

// BaseName is the last part of the path. An image of a scene has a name in place of a path, and that is kept whole.
func (i *Image) BaseName() string {
	if i.InFile() {
		return path.Base(i.Path)
	}
	return i.Path
}

// Folder gives the folders that tell a Namesake from the others, with a slash at the end. It is empty for any other image.
func (i *Image) Folder() string {
	if !i.Container().Namesake {
		return ""
	}
	folder, _ := path.Split(i.Path)
	return folder
}

// Name is the shortest name by which a reader can tell the image from the others.
func (i *Image) Name() string { return i.Folder() + i.FileName() }

// Counts is the size of an image's metadata.
type Counts struct{ Classes, Categories, Methods int }

// Counts adds up the image, or all of a static library's members.
func (i *Image) Counts() Counts {
	var counts Counts
	for _, object := range i.Objects() {
		counts.Classes += len(object.Classes)
		counts.Categories += len(object.Categories)
		for _, class := range object.Classes {
			counts.Methods += class.MethodCount()
		}
		for _, category := range object.Categories {
			counts.Methods += category.MethodCount()
		}
	}
	return counts
}

// TotalCounts adds up the Counts of some images.
func TotalCounts(images []*Image) (total Counts) {
	for _, image := range images {
		counts := image.Counts()
		total = Counts{total.Classes + counts.Classes, total.Categories + counts.Categories, total.Methods + counts.Methods}
	}
	return total
}
