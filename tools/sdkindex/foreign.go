package main

import (
	"fmt"
	"regexp"

	"github.com/blacktop/go-macho"
)

var (
	// foreignModule matches the files that hold NativeScript's own classes.
	foreignModule  = regexp.MustCompile(`^objc!(TNSWidgets|NSCWinterTC|NativeScript\w+|nsswiftsupport)\.`)
	categorySymbol = regexp.MustCompile(`^([-+])\[(\w+)\(\w+\) (\S+)\]$`)
)

// foreignPrefix starts the methods that NativeScript compiles into each app.
const foreignPrefix = "nativeScript"

// readForeignMethods gives, by class, the methods of NativeScript's categories,
// which the typings mix into Apple's classes.
func readForeignMethods() (map[string][]method, error) {
	folder, err := runtime.Fetch()
	if err != nil {
		return nil, err
	}
	methods := map[string][]method{}
	for _, name := range []string{"TNSWidgets", "NSCWinterTC"} {
		file, err := macho.Open(fmt.Sprintf("%s/platforms/ios/%s.xcframework/ios-arm64/%[2]s.framework/%[2]s", folder, name))
		if err != nil {
			return nil, err
		}
		for _, symbol := range file.Symtab.Syms {
			if match := categorySymbol.FindStringSubmatch(symbol.Name); match != nil {
				methods[match[2]] = append(methods[match[2]], newMethod(match[1], match[3]))
			}
		}
		file.Close()
	}
	return methods, nil
}
