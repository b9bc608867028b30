package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// versions are the tags of objc4 that are observed.
var versions = []string{"756.2", "779.1", "781.2", "818.2", "951.1"}

// run gives what the harness and the runtime print.
func (r recorder) run(ctx context.Context, version string, l launch, environment ...string) (facts, console string, err error) {
	request, err := json.Marshal(l)
	if err != nil {
		return "", "", err
	}
	var stderr strings.Builder
	command := exec.CommandContext(ctx, r.harness, version)
	command.Stdin, command.Stderr, command.Env = bytes.NewReader(request), &stderr, append(os.Environ(), environment...)
	out, err := command.Output()
	if err != nil {
		return "", "", fmt.Errorf("the harness failed for objc4-%s: %w\n%s", version, err, stderr.String())
	}
	return string(out), stderr.String(), nil
}

// writeRecording writes each fact once, under a heading that lists the versions of which it is true.
func (r recorder) writeRecording(ctx context.Context, s subject, l launch) error {
	given := []string{"input = " + s.input}
	if s.symbols {
		symbols, err := readSymbols(l.Images[0])
		if err != nil {
			return err
		}
		given = append(given, symbols...)
	}
	holdsIn := map[string]string{}
	for _, version := range versions {
		facts, _, err := r.run(ctx, version, l)
		if err != nil {
			return err
		}
		if facts == "" { // this version is too old for the images
			continue
		}
		for _, fact := range slices.Concat(given, strings.Split(strings.TrimSpace(facts), "\n")) {
			holdsIn[fact] += " " + version
		}
	}
	if len(holdsIn) == 0 {
		return errors.New("the harness printed nothing for any version")
	}
	sections := map[string]string{}
	for _, fact := range slices.Sorted(maps.Keys(holdsIn)) {
		sections[holdsIn[fact]] += fact + "\n"
	}
	var out strings.Builder
	for _, heading := range slices.Sorted(maps.Keys(sections)) {
		out.WriteString("#" + heading + "\n" + sections[heading])
	}
	return os.WriteFile(filepath.Join(r.out, s.name+".observed"), []byte(out.String()), 0o600)
}

var processID = regexp.MustCompile(`objc\[\d+\]`)

// writeLogs keeps what the runtime prints, with the folder and the process ID of this run replaced by a device's.
func (r recorder) writeLogs(ctx context.Context, s subject, usual launch, folder string) error {
	for _, log := range s.logs {
		l := usual
		l.Private = s.private
		if log.reversed {
			last := len(l.Images) - 1
			l.Images, l.Initializers = slices.Clone(l.Images), slices.Clone(l.Initializers)
			slices.Reverse(l.Images[1:])
			slices.Reverse(l.Initializers[1:last])
		}
		for _, image := range log.opened {
			l.Opened = append(l.Opened, filepath.Join(folder, "App.app", image))
		}
		_, console, err := r.run(ctx, log.version, l, "OBJC_PRINT_IMAGES=YES", "OBJC_PRINT_REPLACED_METHODS=YES", "OBJC_PRINT_LOAD_METHODS=YES")
		if err != nil {
			return err
		}
		console = strings.ReplaceAll(processID.ReplaceAllString(console, "objc[4021]"), folder, "/private/var/containers/Bundle/Application/5F1C")
		if err := os.WriteFile(filepath.Join(r.out, log.name+".log"), []byte(console), 0o600); err != nil {
			return err
		}
	}
	return nil
}
