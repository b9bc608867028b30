package main

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/blacktop/go-macho"
)

// program is an executable of so many units of 1,000 classes, 250 categories and 15,000 methods.
// Its format is "chained" (chained fixups, relative lists) or "classic" (bind opcodes, pointer lists).
func program(units int, format string) input {
	return generated(fmt.Sprintf("%d units, %s", units, format), fmt.Sprint("units", units), format, func(dir string) error {
		for unit := range units {
			if err := newSource(unit, 7500*units).module(unit, 1000, (unit+1)%units).save(dir, fmt.Sprint("unit", unit)); err != nil {
				return err
			}
		}
		return link(dir, `
			exe chained unit*.o -fixup_chains -objc_relative_method_lists
			exe classic unit*.o -no_fixup_chains -no_objc_relative_method_lists`)
	})
}

// crowdedClass is an executable with so many unmerged categories on one class.
func crowdedClass(categories int) input {
	return generated(fmt.Sprint(categories, " categories"), fmt.Sprint("categories", categories), "Crowded", func(dir string) error {
		const perFile = 100 // clang's time grows with the square of a class's categories
		for file := range categories / perFile {
			s := newSource(file, 40*categories)
			if file == 0 {
				s.class("Crowded")
			} else {
				s.declare("Crowded")
			}
			for i := range perFile {
				s.category("Crowded", fmt.Sprintf("Extra%d_%d", file, i))
			}
			if err := s.save(dir, fmt.Sprint("part", file)); err != nil {
				return err
			}
		}
		return link(dir, "exe Crowded part*.o -no_objc_category_merging")
	})
}

// appWithFrameworks is an app that links so many frameworks of 40 classes.
func appWithFrameworks(count int) input {
	return generated(fmt.Sprint(count, " frameworks"), fmt.Sprint("frameworks", count), "App.app", func(dir string) error {
		return buildApp(dir, count, 40, "")
	})
}

// buildApp makes dir/App.app. Each framework is linked with flags, in which $kit is its name.
func buildApp(dir string, frameworks, classes int, flags string) error {
	for i := range frameworks {
		if err := newSource(i, 8*classes*frameworks).module(i, classes, i).save(dir, fmt.Sprint("Kit", i)); err != nil {
			return err
		}
	}
	return link(dir, `
		for object in Kit*.o; do
			kit=${object%.o}
			framework "$kit" "$object" `+flags+`
			links+=(-framework "$kit")
		done
		app App "${links[@]}"`)
}

// The .ipa: an executable and 59 frameworks of 3.4 MB and 4,800 methods each, then assets.
const (
	ipaFrameworks = 59
	ipaCodeSize   = 2_420_000
	ipaAssetSize  = 100_000
	ipaSize       = 500_000_000
)

func largeIPA() input {
	return generated("500 MB .ipa", "ipa", "App.ipa", func(dir string) error {
		payload := filepath.Join(dir, "build")
		if err := errors.Join(os.Mkdir(payload, 0o755), writeCode(filepath.Join(payload, "code"))); err != nil {
			return err
		}
		defer os.RemoveAll(payload)
		if err := buildApp(payload, ipaFrameworks, 320, "-sectcreate __TEXT __code code"); err != nil {
			return err
		}
		if err := errors.Join(os.Mkdir(payload+"/Payload", 0o755), os.Rename(payload+"/App.app", payload+"/Payload/App.app"), os.Remove(payload+"/code")); err != nil {
			return err
		}
		return writeIPA(filepath.Join(dir, "App.ipa"), payload)
	})
}

// writeCode saves real machine code. Most of an image is code, and it should inflate as slowly as real code does.
func writeCode(path string) error {
	sample, err := instabug.path()
	if err != nil {
		return err
	}
	fat, err := macho.OpenFat(sample)
	if err != nil {
		return err
	}
	defer fat.Close()
	code, err := fat.Arches[len(fat.Arches)-1].Section("__TEXT", "__text").Data()
	if err != nil {
		return err
	}
	for len(code) < ipaCodeSize {
		code = append(code, code...) // far beyond deflate's window, so the repeat saves nothing
	}
	return os.WriteFile(path, code[:ipaCodeSize], 0o644)
}

func writeIPA(path, folder string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	defer file.Close()
	archive := zip.NewWriter(file)
	if err := archive.AddFS(os.DirFS(folder)); err != nil {
		return err
	}
	// Pictures and sounds are already compressed, which random bytes stand for.
	noise := rand.NewChaCha8([32]byte{byte(*seed)})
	for i := 0; ; i++ {
		if size, err := file.Seek(0, io.SeekCurrent); err != nil || size >= ipaSize {
			return errors.Join(err, archive.Close())
		}
		asset, err := archive.Create(fmt.Sprintf("Payload/App.app/Assets/%d.png", i))
		if err != nil {
			return err
		}
		if _, err := io.CopyN(asset, noise, ipaAssetSize); err != nil {
			return err
		}
	}
}
