package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"catscan/internal/fixture"
)

// These inputs each grow in one way that once cost the square of its size.

// stampedCopies compiles one source, and makes so many objects of it that differ wherever it says ZZZZZ.
func stampedCopies(dir, source string, count int) error {
	if _, err := fixture.Execute(context.Background(), dir, "CFLAGS=(); objc template <<'E'\n#import <UIKit/UIKit.h>\n"+source+"\nE"); err != nil {
		return err
	}
	template, err := os.ReadFile(filepath.Join(dir, "template.o"))
	for i := 0; i < count && err == nil; i++ {
		number := fmt.Sprintf("%05d", i)
		err = os.WriteFile(filepath.Join(dir, "copy"+number+".o"), bytes.ReplaceAll(template, []byte("ZZZZZ"), []byte(number)), 0o644)
	}
	return err
}

// rivals is a category with so many methods, which every copy of it also has.
func rivals(methods int) string {
	var source strings.Builder
	for i := range methods {
		fmt.Fprintf(&source, "- (const char *)zz_rival%d { return \"PartZZZZZ\"; }\n", i)
	}
	return "@implementation UIView (PartZZZZZ)\n" + source.String() + "@end\n"
}

// axis is a folder that a program links from so many copies of a source.
func axis(name string, count, copies int, source, program string) input {
	return generated(fmt.Sprint(count, " ", name), fmt.Sprint(strings.Fields(name)[0], "-axis", count), "in", func(dir string) error {
		if err := stampedCopies(dir, source, copies); err != nil {
			return err
		}
		return link(dir, "mkdir in\n"+program)
	})
}

// members is a stripped app and a library with so many members that define one method.
func members(count int) input {
	return axis("members", count, count, rivals(1), "exe in/App copy*.o; strip in/App; archive in/libParts.a copy*.o")
}

// libraries is the same with a library for each member.
func libraries(count int) input {
	return axis("libraries", count, count, rivals(1), `exe in/App copy*.o; strip in/App
		for object in copy*.o; do archive "in/lib${object%.o}.a" "$object"; done`)
}

// merged is an app in which lld has merged so many categories with one selector into one list.
func merged(count int) input {
	return axis("merged categories", count, count, rivals(1), "exe in/App copy*.o -objc_category_merging")
}

// debugLines is a stripped app and its library, whose DWARF has the lines of so many colliding methods.
func debugLines(count int) input {
	return axis("lines of DWARF", count, 2, rivals(count), `occ template.o template.m -g
		sed s/ZZZZZ/Other/ template.m >other.m; occ other.o other.m -g
		exe in/App template.o other.o; strip in/App; archive in/libParts.a template.o other.o`)
}

// chainedImages is an app for iOS 12, which three loaders can run, with so many frameworks that each link the ten before.
func chainedImages(count int) input {
	return axis("images in a chain", count, count, rivals(20), `target arm64 ios 12.0; FRAMEWORKS=in/App.app/Frameworks; links=()
		for object in copy*.o; do
			framework "${object%.o}" "$object" "${links[@]:0:20}"
			links=(-framework "${object%.o}" "${links[@]}")
		done
		exe in/App.app/App -rpath @executable_path/Frameworks "${links[@]}"`)
}
