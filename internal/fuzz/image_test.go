package fuzz

import (
	"bytes"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"catscan/core/objc"
	"catscan/core/read/macho"
	"catscan/internal/fixture"
)

// FuzzImage covers load commands, fixups, relocations, metadata, symbols, debug maps and dSYMs.
func FuzzImage(f *testing.F) {
	for _, image := range append(images(f), fixture.Read(f, shopDSYM)) {
		f.Add(image)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		frugal(t)
		file, err := macho.Open(bytes.NewReader(data), int64(len(data)))
		if err != nil {
			explained(t, macho.ReadError(err))
			return
		}
		var addresses []uint64
		for _, section := range file.Sections() {
			addresses = append(addresses, section.Address)
		}
		file.ReadSymbolsAt(addresses)
		file.ReadLinesAt(addresses)
		_ = slices.Collect(file.ReadDefinitions(false))
		_ = maps.Collect(file.ReadSelectorReferences())

		image, problem := file.Read()
		file.Preload(true)
		again, _ := file.Read()
		if image == nil {
			explained(t, problem)
			return
		}
		require.Equal(t, image.Counts(), again.Counts(), "reading ahead, as in a zip, changes the result")
		openRecords(file, image)
	})
}

func openRecords(file *macho.File, image *objc.Image) {
	inspector := file.Inspect()
	var open func(kind macho.RecordKind, address uint64, depth int)
	open = func(kind macho.RecordKind, address uint64, depth int) {
		record, _ := inspector.ReadRecord(kind, address)
		for _, field := range record.Fields[:min(len(record.Fields), 12)] {
			if field.Target != "" && depth > 0 {
				open(field.Target, field.TargetAddress, depth-1)
			}
		}
	}
	open(macho.CategoryListRecord, 0, 2)
	for _, class := range image.Classes[:min(len(image.Classes), 2)] {
		open(macho.ClassRecord, class.Address[objc.Instance], 2)
	}
}
