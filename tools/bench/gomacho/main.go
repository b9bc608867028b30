// Gomacho is a peer in the benchmark: it reads a file's classes and categories
// with go-macho's own reader, and prints how many methods they have.
package main

import (
	"encoding/binary"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/blacktop/go-macho"
	"github.com/blacktop/go-macho/types"
)

func main() {
	file, err := open(os.Args[1], os.Args[2])
	if err != nil {
		log.Fatal(err)
	}
	classes, err := file.GetObjCClasses()
	if err != nil {
		log.Fatal(err)
	}
	categories, err := file.GetObjCCategories()
	if err != nil {
		log.Fatal(err)
	}
	methods := 0
	for _, class := range classes {
		methods += len(class.InstanceMethods) + len(class.ClassMethods)
	}
	for _, category := range categories {
		methods += len(category.InstanceMethods) + len(category.ClassMethods)
	}
	fmt.Println(methods)
}

// open parses only the wanted slice of a fat file, as the other readers do.
func open(arch, path string) (*macho.File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	var fat struct {
		Magic  types.Magic
		Count  uint32
		Slices [8]macho.FatArchHeader
	}
	if err := binary.Read(file, binary.BigEndian, &fat); err != nil {
		return nil, err
	}
	if fat.Magic != types.MagicFat {
		return macho.NewFile(file)
	}
	cpu := map[string]types.CPU{"arm64": types.CPUArm64, "arm64e": types.CPUArm64, "x86_64": types.CPUAmd64}[arch]
	for _, slice := range fat.Slices[:min(int(fat.Count), len(fat.Slices))] {
		if slice.CPU == cpu {
			return macho.NewFile(io.NewSectionReader(file, int64(slice.Offset), int64(slice.Size)))
		}
	}
	return nil, fmt.Errorf("go-macho reads no %s slice of %s", arch, path)
}
