package origin

import (
	"path"
	"slices"
	"strings"
	"unicode"
)

// packageFolders are where CocoaPods, Swift Package Manager, Carthage and npm put the source of each dependency.
var packageFolders = []string{"Pods", "checkouts", "Checkouts", "node_modules"}

// PackageName is the pod or other dependency in whose folder the definition's source file lies, or empty.
func (d *Definition) PackageName() string {
	folders := strings.Split(path.Dir(d.Owner.File), "/")
	for i := len(folders) - 2; i >= 0; i-- {
		switch {
		case !slices.Contains(packageFolders, folders[i]):
		case strings.HasPrefix(folders[i+1], "@") && i+2 < len(folders): // an npm scope
			return folders[i+2]
		default:
			return folders[i+1]
		}
	}
	return ""
}

// SplitObject splits libAds.a(V2.o) into the static library and its member. An object that was linked directly has no library.
func SplitObject(object string) (library, member string) {
	library, member, archived := strings.Cut(object, "(")
	if !archived || !strings.HasSuffix(member, ")") {
		return "", object
	}
	return library, strings.TrimSuffix(member, ")")
}

// LibraryName gives Ads for a file named libAds.a, libAds.dylib or Ads.
func LibraryName(name string) string {
	if extension := path.Ext(name); extension == ".a" || extension == ".dylib" {
		return strings.TrimPrefix(strings.TrimSuffix(name, extension), "lib")
	}
	return name
}

// LibraryLabel gives Ads for libAds.a. It keeps a file name whose rest would not read as a name, such as lib0.a or library.a.
func LibraryLabel(file string) string {
	if name := LibraryName(file); !strings.HasPrefix(file, "lib") || name != "" && unicode.IsUpper(rune(name[0])) {
		return name
	}
	return file
}

// IsLTOObject reports whether the linker made an object itself, from bitcode: lto.o, 0.o or 3.arm64.thinlto.o.
// Such a name says nothing of whose code it holds, and changes with the order of the link.
func IsLTOObject(object string) bool {
	parts := strings.FieldsFunc(object, func(r rune) bool { return r == '.' || r == '_' || r == '-' })
	return slices.Contains(parts, "lto") || slices.Contains(parts, "thinlto") || len(parts) > 0 && strings.Trim(parts[0], "0123456789") == ""
}

// ShortSource cuts the first folders off a long source path. It keeps the file's own folder.
func ShortSource(file string) string {
	const longest = 40
	if len(file) <= longest {
		return file
	}
	parts := strings.Split(file, "/")
	first := max(len(parts)-2, 0)
	for first > 0 && len(strings.Join(parts[first-1:], "/")) < longest {
		first--
	}
	if first == 0 {
		return file
	}
	return "…/" + strings.Join(parts[first:], "/")
}

// isPackageObject reports whether an object lies among Xcode's products, as in Build/Products/Release-iphoneos/Kit.o.
// Those of an app's own source files lie among its intermediate files.
func isPackageObject(object string) bool {
	return strings.HasSuffix(object, ".o") &&
		slices.Contains([]string{"Products", "BuildProductsPath", "UninstalledProducts"}, path.Base(path.Dir(path.Dir(object))))
}
