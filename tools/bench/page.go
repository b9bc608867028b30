package main

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
)

// inBrowser runs a job of page.js and gives the median of each figure over a few fresh browsers.
func inBrowser(job ...string) (map[string]float64, error) {
	series := map[string][]float64{}
	for range min(*runs, 5) {
		var figures map[string]float64
		if _, err := append(command{"node", "tools/bench/page.js"}, job...).run(func(output io.Reader) error {
			return json.NewDecoder(output).Decode(&figures)
		}); err != nil {
			return nil, fmt.Errorf("page.js %s: %w", job[0], err)
		}
		for name, value := range figures {
			series[name] = append(series[name], value)
		}
	}
	medians := map[string]float64{}
	for name, values := range series {
		medians[name] = median(values)
	}
	return medians, nil
}

// pageRow times dropping a file on the page. The page must be at least times as fast as a native program and, unless
// megabytes is 0, stay within that much memory.
func pageRow(native func(path string) (timing, error), times, megabytes float64) func(line, string) error {
	return func(l line, path string) error {
		peer, err := native(path)
		if err != nil {
			return err
		}
		drop, err := inBrowser("drop", path)
		if err != nil {
			return err
		}
		l.faster(drop["ms"], peer, times)
		if megabytes > 0 {
			l.within("WebAssembly memory", drop["mb"], megabytes, "MB")
		}
		return nil
	}
}

func interactRow(l line, path string) error {
	figures, err := inBrowser("interact", path)
	if err != nil {
		return err
	}
	const longestTask = "longest task"
	for _, name := range slices.Sorted(maps.Keys(figures)) {
		if name != longestTask {
			l.within(name, figures[name], 50, "ms")
		}
	}
	l.within(longestTask, figures[longestTask], 100, "ms")
	return nil
}

// timedRow times a job that has no peer and no target.
func timedRow(l line, path string) error {
	figures, err := inBrowser(l.row, path)
	for _, name := range slices.Sorted(maps.Keys(figures)) {
		l.took(name, figures[name])
	}
	return err
}

func startRow(l line, path string) error {
	bare, err := inBrowser("bare")
	if err != nil {
		return err
	}
	ours, err := inBrowser("start", path)
	if err != nil {
		return err
	}
	l.faster(ours["ms"], timing{name: "bare module", ms: bare["ms"]}, 1)
	return nil
}
