package origin

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"catscan/core/objc"
	"catscan/core/read/input"
	"catscan/core/read/macho"
	"catscan/core/text"
)

func isLinkMap(file *input.File) bool { return file.Kind == input.LinkMap }

// mapReader reads the map of ld64, lld or Xcode's linker, as bytes: it holds raw string literals.
type mapReader struct {
	lines      *bufio.Scanner
	name, arch string
	objects    map[string]string
	sections   []macho.Section
}

// readMapHeader reads up to the symbols.
func readMapHeader(source io.Reader) *mapReader {
	const maxLine = 16 << 20
	r := &mapReader{lines: bufio.NewScanner(source), objects: map[string]string{}}
	r.lines.Buffer(make([]byte, 64<<10), maxLine)
	for r.lines.Scan() {
		line := strings.TrimSpace(r.lines.Text())
		fields := strings.Fields(line)
		if name, ok := strings.CutPrefix(line, "# Path:"); ok {
			r.name = path.Base(strings.TrimSpace(name))
		} else if arch, ok := strings.CutPrefix(line, "# Arch:"); ok {
			r.arch = strings.TrimSpace(arch)
		} else if line == "# Symbols:" {
			break
		} else if index, object, ok := cutIndex([]byte(line)); ok {
			r.objects[string(index)] = string(object)
		} else if len(fields) == 4 && fields[0] != "#" {
			address, _ := parseHex([]byte(fields[0]))
			size, _ := parseHex([]byte(fields[1]))
			r.sections = append(r.sections, macho.Section{Address: address, Size: size, Segment: fields[2], Name: fields[3]})
		}
	}
	return r
}

// cutIndex splits "[  5] rest".
func cutIndex(line []byte) (index, rest []byte, ok bool) {
	line, ok = bytes.CutPrefix(line, []byte("["))
	if ok {
		index, rest, ok = bytes.Cut(line, []byte("]"))
	}
	return bytes.TrimSpace(index), bytes.TrimPrefix(rest, []byte(" ")), ok
}

func parseHex(field []byte) (uint64, bool) {
	digits, prefixed := bytes.CutPrefix(field, []byte("0x"))
	value, err := strconv.ParseUint(string(digits), 16, 64)
	return value, prefixed && err == nil
}

// nextSymbol gives the next live symbol. Its slices last until the next call.
func (r *mapReader) nextSymbol() (address uint64, index, name []byte, ok bool) {
	for r.lines.Scan() {
		line := bytes.TrimSpace(r.lines.Bytes())
		if bytes.HasPrefix(line, []byte("# Dead Stripped")) {
			break
		}
		gap, open := bytes.IndexAny(line, " \t"), bytes.IndexByte(line, '[')
		if gap < 0 || open < gap {
			continue
		}
		address, isHex := parseHex(line[:gap])
		if index, name, ok := cutIndex(line[open:]); ok && isHex {
			return address, index, name, true
		}
	}
	return 0, nil, nil, false
}

// matchLinkMap matches a link map to the images that it describes.
func matchLinkMap(e *Evidence, file *input.File) (map[*imageFile]*source, Refusal) {
	defer file.Release()
	header := readMapHeader(file.OpenText())
	if err := header.lines.Err(); err != nil {
		return nil, Refusal{Reason: macho.ReadError(err), Mismatch: true}
	}
	sources, refusal := map[*imageFile]*source{}, Refusal{Reason: text.New("unread.mapAlone", "image", header.name, "arch", header.arch)}
	for _, linked := range e.linked {
		if header.arch != linked.image.Arch {
			continue
		}
		var symbols map[uint64][]macho.Symbol
		if header.sameSections(linked.macho) {
			symbols = readMapHeader(file.OpenText()).readSymbols(linked)
		}
		if symbols != nil {
			objects := slices.Collect(maps.Values(header.objects))
			sources[linked] = &source{
				readSymbols: func(addresses []uint64) [][]macho.Symbol {
					readFurtherSymbols(file, addresses, symbols)
					inTurn := make([][]macho.Symbol, len(addresses))
					for i, address := range addresses {
						inTurn[i] = symbols[address]
					}
					return inTurn
				},
				readObjects: func() []string { return objects },
				fromLinker:  true,
			}
		} else if header.name == path.Base(linked.input.Location) {
			refusal = Refusal{Reason: text.New("unread.mapMismatch", "image", header.name), Mismatch: true, Image: header.name}
		}
	}
	return sources, refusal
}

// sameSections reports whether the map lists the image's sections. A map has no UUID to go by.
func (r *mapReader) sameSections(file *macho.File) bool {
	sections := file.Sections()
	return len(r.sections) > 0 && !slices.ContainsFunc(r.sections, func(s macho.Section) bool {
		return s.Segment != "__LLVM" && !slices.Contains(sections, s) // bitcode is stripped after linking
	})
}

// readSymbols keeps the symbols at the image's IMPs. It gives nil if they, or the
// addresses of the class names, contradict the image: relinking the same objects in another
// order leaves every section as it was, and would swap the owners.
func (r *mapReader) readSymbols(file *imageFile) map[uint64][]macho.Symbol {
	methods := file.methodsByAddress()
	namesAt, names := file.open().ReadClassNames()
	symbols := map[uint64][]macho.Symbol{}
	for {
		address, index, name, ok := r.nextSymbol()
		if !ok {
			break
		}
		if literal, ok := bytes.CutPrefix(name, []byte("literal string: ")); ok {
			if offset := address - namesAt; offset < uint64(len(names)) && isIdentifier(literal) && !bytes.HasPrefix(names[offset:], literal) {
				return nil
			}
			continue
		}
		first, isIMP := slices.BinarySearchFunc(methods, address, func(m objc.Method, address uint64) int { return cmp.Compare(m.IMP, address) })
		if !isIMP {
			continue
		}
		symbol := macho.Symbol{Name: string(name), Object: r.objects[string(index)]}
		if _, _, _, selector, ok := objc.ParseMethodName(symbol.Name); ok && !hasSelector(methods[first:], selector) {
			return nil
		}
		symbols[address] = append(symbols[address], symbol)
	}
	if r.lines.Err() != nil {
		return nil
	}
	return symbols
}

// readFurtherSymbols reads a map again if symbols lacks some addresses, such as those of C functions, and adds them.
func readFurtherSymbols(file *input.File, addresses []uint64, symbols map[uint64][]macho.Symbol) {
	wanted := map[uint64]bool{}
	for _, address := range addresses {
		if _, known := symbols[address]; !known {
			wanted[address], symbols[address] = true, nil
		}
	}
	if len(wanted) == 0 {
		return
	}
	defer file.Release()
	r := readMapHeader(file.OpenText())
	for address, index, name, ok := r.nextSymbol(); ok; address, index, name, ok = r.nextSymbol() {
		// The assembler's label of an empty section has the address of the next object's code.
		if wanted[address] && !bytes.HasPrefix(name, []byte("ltmp")) {
			symbols[address] = append(symbols[address], macho.Symbol{Name: string(name), Object: r.objects[string(index)]})
		}
	}
}

// isIdentifier reports whether a literal has only characters that no linker escapes.
func isIdentifier(literal []byte) bool {
	return !bytes.ContainsFunc(literal, func(r rune) bool {
		return r != '_' && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z')
	})
}

// hasSelector reports whether a method at the first one's address has the selector. The methods are sorted by address.
func hasSelector(methods []objc.Method, selector string) bool {
	at := slices.IndexFunc(methods, func(m objc.Method) bool { return m.IMP != methods[0].IMP || m.Selector == selector })
	return at >= 0 && methods[at].IMP == methods[0].IMP
}

func (file *imageFile) methodsByAddress() []objc.Method {
	methods := make([]objc.Method, 0, file.image.Counts().Methods)
	for ref := range methodLists(file.image) {
		for _, method := range ref.List.Methods {
			method.IMP = file.macho.CodeAddress(method.IMP)
			methods = append(methods, method)
		}
	}
	slices.SortFunc(methods, func(a, b objc.Method) int { return cmp.Compare(a.IMP, b.IMP) })
	return methods
}
