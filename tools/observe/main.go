// Observe rewrites testdata/observed from what Apple's runtime does with our programs. It shares no code with the
// product, and leaves the running to a harness that the user names: see testdata/observed/README.md.
//
//	observe HARNESS                 record every subject
//	observe HARNESS NAME            record one
//	observe HARNESS OUT IMAGE...    record some other linked images, each by itself, in the folder OUT
package main

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"

	"catscan/internal/fixture"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 {
		log.Fatal("usage: observe HARNESS [NAME | OUT IMAGE...]")
	}
	r, all := recorder{harness: os.Args[1], out: fixture.Path("testdata/observed")}, subjects()
	if len(os.Args) == 3 {
		all = slices.DeleteFunc(all, func(s subject) bool { return s.name != os.Args[2] })
	}
	if len(all) == 0 {
		log.Fatalf("no subject is named %s", os.Args[2])
	}
	if len(os.Args) > 3 {
		r.out, all = os.Args[2], nil
		for i, image := range os.Args[3:] {
			all = append(all, subject{name: fmt.Sprintf("%03d-%s", i, filepath.Base(image)), input: image})
		}
	}
	var failures []error
	for _, s := range all {
		if err := r.record(context.Background(), s); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", s.name, err))
		}
	}
	if failures != nil {
		log.Fatal(errors.Join(failures...))
	}
}

type recorder struct{ harness, out string }

// record links the subject if it is a program, and writes what each version of the runtime makes of it.
func (r recorder) record(ctx context.Context, s subject) error {
	folder, input := "", s.input
	if !filepath.IsAbs(input) {
		input = fixture.Path(input)
	}
	if s.program != "" {
		var err error
		if folder, err = os.MkdirTemp("", "observe"); err != nil {
			return err
		}
		defer os.RemoveAll(folder)
		if _, err := fixture.Execute(ctx, folder, s.program); err != nil {
			return err
		}
		input, s.input = filepath.Join(folder, "App.app"), "testdata/observed/"+s.name+".zip"
		if err := writeZip(fixture.Path(s.input), folder); err != nil {
			return err
		}
	}
	launch, err := readLaunch(input)
	if err != nil {
		return err
	}
	launch.Exchanges = s.exchanges
	if s.logs != nil {
		return r.writeLogs(ctx, s, launch, folder)
	}
	for _, image := range s.opened {
		launch.Opened = append(launch.Opened, filepath.Join(input, image))
	}
	return r.writeRecording(ctx, s, launch)
}

// writeZip keeps the App.app of a folder, so that the tests need no linker and see the addresses that were recorded.
func writeZip(name, folder string) error {
	file, err := os.Create(name)
	if err != nil {
		return err
	}
	archive, files := zip.NewWriter(file), os.DirFS(folder)
	err = fs.WalkDir(files, "App.app", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		member, err := archive.Create(name)
		if err == nil {
			_, err = member.Write(data)
		}
		return err
	})
	return errors.Join(err, archive.Close(), file.Close())
}
