package plan

import (
	"path"
	"slices"
	"strings"
	"unicode"
)

var (
	// configurations are the words for one, and wholeConfigurations the names that count only as a whole folder.
	// Development is not among them, because that is where many people keep all their projects.
	configurations      = []string{"debug", "release", "dbg", "fastbuild"}
	wholeConfigurations = []string{"profile", "relwithdebinfo", "minsizerel", "rel", "staging", "production", "distribution", "adhoc", "appstore"}
	// Gradle writes the kind of output after the configuration.
	outputKinds = []string{"framework", "static", "shared", "executable", "test", "build"}
	// Xcode writes the SDK after the configuration, whatever that is called.
	sdkNames = []string{
		"iphoneos", "iphonesimulator", "maccatalyst", "appletvos", "appletvsimulator", "watchos", "watchsimulator", "xros", "xrsimulator",
	}
)

// withoutConfiguration gives a location without what its folders, or the end of its name, say of a build configuration.
func withoutConfiguration(location string) string {
	folders := strings.Split(path.Dir(location), "/")
	for i, folder := range folders {
		folders[i] = folderWithoutConfiguration(folder)
	}
	name, extension := path.Base(location), path.Ext(location)
	if end := strings.LastIndexAny(name, "-_"); end > 0 && slices.Contains(configurations, strings.ToLower(strings.TrimSuffix(name[end+1:], extension))) {
		name = name[:end] + extension
	}
	return path.Join(append(folders, name)...)
}

// cutConfigurationFolder cuts a location after the innermost folder below root that is named after a configuration, if there is one.
func cutConfigurationFolder(location, root string) (folder, rest string) {
	for folder := range foldersAround(location) {
		if len(folder) > len(root) && folderWithoutConfiguration(path.Base(folder)) == "" {
			return folder, strings.TrimPrefix(location, folder)
		}
	}
	return "", location
}

// folderWithoutConfiguration gives nothing for a folder that is named after a configuration. From a name such as
// DebugKit, which may be a product's, it takes only the one word.
func folderWithoutConfiguration(folder string) string {
	lower := strings.ToLower(folder)
	if dash := strings.LastIndexByte(lower, '-'); slices.Contains(wholeConfigurations, lower) || dash >= 0 && slices.Contains(sdkNames, lower[dash+1:]) {
		return ""
	}
	for _, configuration := range configurations {
		if kind, ok := strings.CutPrefix(lower, configuration); ok && slices.Contains(outputKinds, kind) {
			return ""
		}
	}
	words := splitWords(folder)
	for i, word := range words {
		if !slices.Contains(configurations, strings.ToLower(word)) {
			continue
		}
		if i == len(words)-1 || !unicode.IsLetter(rune(words[i+1][0])) || slices.Contains(outputKinds, strings.ToLower(words[i+1])) {
			return ""
		}
		return strings.Replace(folder, word, "*", 1)
	}
	return folder
}

// splitWords cuts a name such as podReleaseFramework, iOSDebug or RELEASE_2 into its words and what lies between them.
func splitWords(name string) (words []string) {
	letters, start := []rune(name), 0
	for i := 1; i < len(letters); i++ {
		before, here := letters[i-1], letters[i]
		capitalized := unicode.IsUpper(here) && (unicode.IsLower(before) || i+1 < len(letters) && unicode.IsLower(letters[i+1]))
		if capitalized || unicode.IsLetter(before) != unicode.IsLetter(here) {
			words, start = append(words, string(letters[start:i])), i
		}
	}
	return append(words, string(letters[start:]))
}
