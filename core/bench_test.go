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
	input := os.Getenv("CATSCAN_INPUT")
	if input == "" {
		b.Skip("set CATSCAN_INPUT to an absolute path")
	}
	b.ReportAllocs()
	sources := []core.Source{{FS: os.DirFS(filepath.Dir(input)), Path: filepath.Base(input)}}
	for b.Loop() {
		scan, err := core.Open(b.Context(), sources, core.Options{})
		require.NoError(b, err)
		require.NoError(b, report.Text(io.Discard, compare.NewReview(scan.Build(), compare.Policy{}), report.Options{}))
		scan.Close()
	}
}
