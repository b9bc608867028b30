package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	timeLimit   = time.Minute
	outputLimit = 4 << 30
	// budget ends a series early, so that a peer that takes seconds is not run as often.
	budget = 10 * time.Second
)

// command is a program with its arguments.
type command []string

// run times the command once. read, unless nil, gets its standard output.
func (c command) run(read func(io.Reader) error) (ms float64, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), timeLimit)
	defer cancel()
	process := exec.CommandContext(ctx, c[0], c[1:]...)
	var output io.Reader
	if read != nil {
		if output, err = process.StdoutPipe(); err != nil {
			return 0, err
		}
	}
	start := time.Now()
	if err := process.Start(); err != nil {
		return 0, err
	}
	if read != nil {
		if err = read(bufio.NewReaderSize(io.LimitReader(output, outputLimit), 1<<20)); err != nil {
			cancel()
		}
	}
	exit := process.Wait()
	elapsed := time.Since(start)
	// catscan exits with 1 when it has findings.
	if slices.Contains(c, catscan) && process.ProcessState.ExitCode() == 1 {
		exit = nil
	}
	if elapsed >= timeLimit {
		return 0, errors.New("takes over a minute")
	}
	if err := errors.Join(err, exit); err != nil {
		return 0, fmt.Errorf("%s fails: %w", c[0], err)
	}
	return elapsed.Seconds() * 1000, nil
}

// measure gives the median time of up to -runs runs, with the output discarded.
func (c command) measure() (ms float64, err error) {
	var times []float64
	for start := time.Now(); len(times) == 0 || len(times) < *runs && time.Since(start) < budget; {
		if ms, err = c.run(nil); err != nil {
			return 0, err
		}
		times = append(times, ms)
	}
	return median(times), nil
}

// peakMemory runs the command under GNU time. Asking the kernel directly would never give less than this process's own
// peak.
func (c command) peakMemory() (mb float64, err error) {
	const report = ".tools/memory"
	if _, err := append(command{"time", "--quiet", "--format=%M", "--output=" + report}, c...).run(nil); err != nil {
		return 0, err
	}
	printed, err := os.ReadFile(report)
	if err != nil {
		return 0, err
	}
	kilobytes, err := strconv.ParseFloat(strings.TrimSpace(string(printed)), 64)
	return kilobytes / 1024, err
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
