// Bench times catscan beside its peers and prints a Markdown table. Run it as
// `./build.sh bench [options] [FILE...]`, which builds what it needs.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
)

var (
	root    = flag.String("root", ".", "the checkout, with dist/ built")
	pattern = flag.String("rows", "", `measure only where "ROW INPUT" matches this regular expression`)
	skip    = flag.String("skip", "^$", "leave out the rows that match this regular expression")
	runs    = flag.Int("runs", 11, "take the median of this many runs, or of as many as start within ten seconds")
	seed    = flag.Uint64("seed", 1, "seed of the generated inputs")
	list    = flag.Bool("list", false, "print each row and the path of its input, and measure nothing")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	rows, err := selectRows()
	if err != nil {
		return err
	}
	if err := os.Chdir(*root); err != nil {
		return err
	}
	if !*list {
		fmt.Println(tableHead)
	}
	var failures []error
	for _, r := range rows {
		path, err := r.input.path()
		if err == nil && *list {
			fmt.Printf("%s %s\t%s\n", r.name, r.input.name, path)
		} else if err == nil {
			err = r.measure(line{r.name, r.input.name}, path)
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("%s %s: %w", r.name, r.input.name, err))
		}
	}
	return errors.Join(failures...)
}

func selectRows() ([]row, error) {
	rows := standardRows()
	if flag.NArg() > 0 {
		rows = nil
	}
	for _, file := range flag.Args() {
		path, err := filepath.Abs(file)
		if err != nil {
			return nil, err
		}
		rows = append(rows, row{"scan", given(path), scanRow})
	}
	wanted, wantedErr := regexp.Compile(*pattern)
	skipped, skippedErr := regexp.Compile(*skip)
	if err := errors.Join(wantedErr, skippedErr); err != nil {
		return nil, err
	}
	var selected []row
	for _, r := range rows {
		if name := r.name + " " + r.input.name; wanted.MatchString(name) && !skipped.MatchString(name) {
			selected = append(selected, r)
		}
	}
	if selected == nil {
		return nil, errors.New("no row matches")
	}
	return selected, nil
}
