package main

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
)

// row is one measurement. -rows selects by its name and its input's.
type row struct {
	name    string
	input   input
	measure func(l line, path string) error
}

func standardRows() []row {
	return []row{
		{"scan", instabug, scanRow},
		{"scan", mobileRTC, scanRow},
		{"scan", firebase, scanRow},
		{"scan", program(20, "chained"), scanRow},
		{"scan", program(20, "classic"), scanRow},
		{"unzip", largeIPA(), unzipRow(4)},
		{"unzip", realApp(), unzipRow(1)},
		{"commands", instabug, commandsRow("UIView", "ibg_isVisible")},
		{"commands", program(20, "classic"), commandsRow("UIView", "init")},
		{"page", program(20, "chained"), pageRow(fastestPeer, 1.5, 128)},
		{"page", program(20, "classic"), pageRow(fastestPeer, 1.5, 128)},
		{"page", instabug, pageRow(fastestPeer, 0.5, 0)},
		{"page", mobileRTC, pageRow(fastestPeer, 0.5, 0)},
		{"page", largeIPA(), pageRow(unzip, 1.5, 300)},
		{"interact", program(20, "chained"), interactRow},
		{"exports", instabug, timedRow},
		{"exports", program(20, "chained"), timedRow},
		{"embed", instabug, timedRow},
		{"embed", program(20, "chained"), timedRow},
		{"start", given("dist/catscan.html"), startRow},
		{"growth", crowdedClass(10_000), growthRow(crowdedClass(1000))},
		{"growth", appWithFrameworks(500), growthRow(appWithFrameworks(50))},
		{"growth", members(2000), growthRow(members(200), "--format", "json")},
		{"growth", merged(5000), growthRow(merged(500), "--format", "json")},
		{"growth", debugLines(1000), growthRow(debugLines(100), "--format", "json")},
		{"growth", chainedImages(500), growthRow(chainedImages(50), "--format", "json")},
		{"growth", libraries(500), growthRow(libraries(50), "--format", "json")},
		{"growth", program(200, "chained"), growthRow(program(20, "chained"))},
		{"growth", program(200, "classic"), growthRow(program(20, "classic"))},
		{"scan", program(200, "chained"), scanRow},
		{"scan", program(200, "classic"), scanRow},
	}
}

func scan(path string, flags ...string) command {
	return append(command{catscan, "scan", path}, flags...)
}

func scanRow(l line, path string) error {
	peer, err := fastestPeer(path)
	if err != nil {
		return err
	}
	ours, err := scan(path).measure()
	if err != nil {
		return err
	}
	switch {
	case peer.static:
		l.faster(ours, peer, 3)
	case strings.Contains(l.input, "units"):
		l.faster(ours, peer, 6)
	default:
		l.faster(ours, peer, 5)
	}
	return nil
}

func unzip(path string) (timing, error) {
	took, err := command{"unzip", "-tq", path}.measure()
	return timing{name: "unzip -t", ms: took}, err
}

// unzipRow wants a scan to be so many times as fast as merely testing the archive.
func unzipRow(times float64) func(line, string) error {
	return func(l line, path string) error {
		peer, peerErr := unzip(path)
		ours, err := scan(path).measure()
		if err := errors.Join(peerErr, err); err != nil {
			return err
		}
		l.faster(ours, peer, times)
		return nil
	}
}

// commandsRow times every other command and format. They have no peer and no target.
func commandsRow(class, selector string) func(line, string) error {
	return func(l line, path string) error {
		const baseline = ".tools/baseline.json"
		for _, arguments := range [][]string{
			{"scan", "--notes"}, {"scan", "--format", "json"}, {"scan", "--notes", "--format", "markdown"}, {"scan", "--notes", "--format", "xcode"},
			{"scan", "--write-baseline", baseline}, {"scan", "--baseline", baseline},
			{"explain", selector}, {"draw", "--class", class}, {"dump"}, {"diff", path},
		} {
			ms, err := append(append(command{catscan}, arguments...), path).measure()
			if err != nil {
				return err
			}
			l.took(strings.Join(slices.DeleteFunc(arguments, filepath.IsAbs), " "), ms)
		}
		return nil
	}
}

func growthRow(tenth input, flags ...string) func(line, string) error {
	return func(l line, path string) error {
		smallPath, err := tenth.path()
		if err != nil {
			return err
		}
		compare := func(unit string, measure func(command) (float64, error)) error {
			small, smallErr := measure(scan(smallPath, flags...))
			large, largeErr := measure(scan(path, flags...))
			if err := errors.Join(smallErr, largeErr); err != nil {
				return err
			}
			l.grows(small, large, unit)
			return nil
		}
		return errors.Join(compare("ms", command.measure), compare("MB", command.peakMemory))
	}
}
