package core_test

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"catscan/core"
	"catscan/core/compare"
	"catscan/core/report"
)

// BenchmarkScan is for profiles of one input:
//
//	CATSCAN_INPUT=App.ipa GOGC=1600 go test ./core -run - -bench Scan -cpuprofile cpu.prof
func BenchmarkScan(b *testing.B) {
	for b.Loop() {
		scan := openInput(b)
		require.NoError(b, report.Text(io.Discard, compare.NewReview(scan.Build(), compare.Policy{}), report.Options{}))
		scan.Close()
	}
}

// BenchmarkDiff compares the input with itself, which finds nothing and looks at everything.
func BenchmarkDiff(b *testing.B) {
	before, after := openInput(b), openInput(b)
	for b.Loop() {
		require.NoError(b, report.DiffText(io.Discard, compare.NewDiff(before.Build(), after.Build(), compare.Policy{}), report.Options{}))
	}
}

func openInput(b *testing.B) *core.Scan {
	input := os.Getenv("CATSCAN_INPUT")
	if input == "" {
		b.Skip("set CATSCAN_INPUT to an absolute path")
	}
	b.ReportAllocs()
	scan, err := core.Open(b.Context(), []core.Source{{FS: os.DirFS(filepath.Dir(input)), Path: filepath.Base(input)}}, core.Options{})
	require.NoError(b, err)
	return scan
}
