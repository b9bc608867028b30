package main

import "errors"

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
		{"unzip", largeIPA(), unzipRow},
		{"page", program(20, "chained"), pageRow(fastestPeer, 1, 128)},
		{"page", program(20, "classic"), pageRow(fastestPeer, 1, 128)},
		{"page", instabug, pageRow(fastestPeer, 0.5, 0)},
		{"page", mobileRTC, pageRow(fastestPeer, 0.5, 0)},
		{"page", largeIPA(), pageRow(unzip, 1, 300)},
		{"interact", program(20, "chained"), interactRow},
		{"start", given("dist/catscan.html"), startRow},
		{"growth", crowdedClass(10_000), growthRow(crowdedClass(1000))},
		{"growth", appWithFrameworks(500), growthRow(appWithFrameworks(50))},
		{"growth", program(200, "chained"), growthRow(program(20, "chained"))},
		{"growth", program(200, "classic"), growthRow(program(20, "classic"))},
		{"scan", program(200, "chained"), scanRow},
		{"scan", program(200, "classic"), scanRow},
	}
}

func scan(path string) command { return command{catscan, "scan", path} }

func scanRow(l line, path string) error {
	peer, err := fastestPeer(path)
	if err != nil {
		return err
	}
	ours, err := scan(path).measure()
	if err != nil {
		return err
	}
	// Below 80 ms, starting a process is much of the time, so the target is lower.
	switch {
	case peer.ms > 80:
		l.faster(ours, peer, 5)
	case peer.static:
		l.faster(ours, peer, 2)
	default:
		l.faster(ours, peer, 3)
	}
	return nil
}

func unzip(path string) (timing, error) {
	took, err := command{"unzip", "-tq", path}.measure()
	return timing{name: "unzip -t", ms: took}, err
}

func unzipRow(l line, path string) error {
	peer, err := unzip(path)
	if err != nil {
		return err
	}
	ours, err := scan(path).measure()
	if err != nil {
		return err
	}
	l.faster(ours, peer, 4)
	return nil
}

func growthRow(tenth input) func(line, string) error {
	return func(l line, path string) error {
		smallPath, err := tenth.path()
		if err != nil {
			return err
		}
		compare := func(unit string, measure func(command) (float64, error)) error {
			small, smallErr := measure(scan(smallPath))
			large, largeErr := measure(scan(path))
			if err := errors.Join(smallErr, largeErr); err != nil {
				return err
			}
			l.grows(small, large, unit)
			return nil
		}
		return errors.Join(compare("ms", command.measure), compare("MB", command.peakMemory))
	}
}
