package main

import (
	"debug/macho"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// launch is what the harness is given, as JSON.
type launch struct {
	// Images is in the loader's order, and Initializers has the same paths in the order of their +load methods.
	Images       []string `json:"images"`
	Initializers []string `json:"initializers"`
	// Opened are loaded one by one after launch.
	Opened []string `json:"opened,omitempty"`
	// Exchanges, such as "Animal -speak -eat", are made in turn once everything is loaded.
	Exchanges []string `json:"exchanges,omitempty"`
	// Private are methods for the system's stand-in classes to have, such as "-[UIView _layout]".
	Private []string `json:"private,omitempty"`
}

// readLaunch orders an image, or an app and its frameworks, as dyld4's source does. That order is given, not observed.
func readLaunch(input string) (launch, error) {
	main := input
	if name, isApp := strings.CutSuffix(filepath.Base(input), ".app"); isApp {
		main = filepath.Join(input, name)
	}
	l, listed, visited := launch{Images: []string{main}}, map[string]bool{}, map[string]bool{}
	var visit func(image string) error
	visit = func(image string) error {
		if visited[image] {
			return nil
		}
		visited[image] = true
		links, err := readLinks(image, filepath.Join(input, "Frameworks"))
		if err != nil {
			return err
		}
		for _, link := range links {
			if !listed[link] {
				listed[link], l.Images = true, append(l.Images, link)
			}
		}
		for _, link := range links {
			if err := visit(link); err != nil {
				return err
			}
		}
		l.Initializers = append(l.Initializers, image)
		return nil
	}
	err := visit(main)
	return l, err
}

// readLinks gives the libraries that an image links and that are in a folder.
func readLinks(image, folder string) (links []string, err error) {
	file, err := macho.Open(image)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	names, err := file.ImportedLibraries()
	for _, name := range names {
		link := filepath.Join(folder, strings.TrimPrefix(name, "@rpath/"))
		if _, err := os.Stat(link); err == nil {
			links = append(links, link)
		}
	}
	return links, err
}

// readSymbols names the methods of an image, as facts like the harness's.
func readSymbols(image string) (facts []string, err error) {
	file, err := macho.Open(image)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	const debuggingBits = 0xe0
	for _, symbol := range file.Symtab.Syms {
		if symbol.Type&debuggingBits == 0 && strings.HasSuffix(symbol.Name, "]") {
			facts = append(facts, fmt.Sprintf("symbol %s:%#x = %s", filepath.Base(image), symbol.Value, symbol.Name))
		}
	}
	return facts, nil
}
