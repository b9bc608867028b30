package scene

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"catscan/core/text"
)

// DefaultImage names the executable of a scene that lists no images.
const DefaultImage = "App"

// Parse reads and checks a scene. Its error is a text.Message.
func Parse(data []byte) (*Scene, error) {
	if len(data) > MaxSize {
		return nil, text.New("scene.tooLarge", "limit", MaxSize>>20)
	}
	if !utf8.Valid(data) {
		return nil, text.New("scene.encoding")
	}
	if err := checkVersion(data); err != nil {
		return nil, err
	}
	var file struct {
		Scene
		Contents
	}
	if err := decodeStrictly(data, &file); err != nil {
		return nil, explain(data, err)
	}
	if err := checkKeys(data); err != nil {
		return nil, err
	}
	if file.Images == nil {
		file.Images = []*Image{{Name: DefaultImage, Contents: file.Contents}}
	} else if !reflect.ValueOf(file.Contents).IsZero() {
		return nil, text.New("scene.bothForms")
	}
	if err := file.Check(); err != nil {
		return nil, err
	}
	return &file.Scene, nil
}

// checkVersion comes first, as a newer scene may differ in any other way.
func checkVersion(data []byte) error {
	var top map[string]json.RawMessage
	if err := json.Unmarshal(data, &top); err != nil {
		return explain(data, err)
	}
	switch version, err := strconv.Atoi(string(top[Marker])); {
	case err != nil || version < 1:
		return text.New("scene.noVersion", "key", Marker, "version", Version)
	case version > Version:
		return text.New("scene.newer", "version", version, "known", Version)
	default:
		return nil
	}
}

// decodeStrictly refuses unknown keys: a misspelt one would silently drop methods.
func decodeStrictly(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}

// checkKeys refuses a key that an object has twice, of which encoding/json would keep the last.
func checkKeys(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	var value func() error
	value = func() error {
		opening, _ := decoder.Token()
		if _, nested := opening.(json.Delim); !nested {
			return nil
		}
		for seen := map[string]bool{}; decoder.More(); {
			if opening == json.Delim('{') {
				token, _ := decoder.Token()
				key, _ := token.(string)
				if seen[strings.ToLower(key)] {
					return text.New("scene.keyTwice", "key", key, "line", lineAt(data, decoder.InputOffset()))
				}
				seen[strings.ToLower(key)] = true
			}
			if err := value(); err != nil {
				return err
			}
		}
		_, err := decoder.Token()
		return err
	}
	return value()
}

func explain(data []byte, err error) error {
	if message, ours := errors.AsType[text.Message](err); ours {
		return message
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return text.New("scene.syntax", "line", lineAt(data, syntax.Offset), "error", syntax.Error())
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if mismatch.Field == "" {
			return text.New("scene.noVersion", "key", Marker, "version", Version)
		}
		return text.New("scene.wrongType", "key", mismatch.Field[strings.LastIndexByte(mismatch.Field, '.')+1:], "found", mismatch.Value)
	}
	return text.New("scene.unknownKey", "key", strings.TrimPrefix(err.Error(), "json: unknown field "))
}

func lineAt(data []byte, offset int64) int {
	return 1 + bytes.Count(data[:max(offset-1, 0)], []byte("\n"))
}

// Address is an address, written as "0x100007d00": JSON's numbers lose bits in JavaScript.
type Address uint64

// MarshalText implements encoding.TextMarshaler.
func (a Address) MarshalText() ([]byte, error) { return []byte(text.Address(uint64(a))), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (a *Address) UnmarshalText(data []byte) error {
	digits, prefixed := strings.CutPrefix(string(data), "0x")
	value, err := strconv.ParseUint(digits, 16, 64)
	if err != nil || !prefixed {
		return text.New("scene.badAddress", "value", string(data))
	}
	*a = Address(value)
	return nil
}

// An entry that has only its name is written as that string. These types have no methods, so they do not recurse.
type (
	wholeDependency Dependency
	wholeMethod     Method
	wholeProperty   Property
	wholeProtocol   Protocol
)

func readEntry(data []byte, name *string, whole any) error {
	if data[0] == '"' {
		return json.Unmarshal(data, name)
	}
	return decodeStrictly(data, whole)
}

func writeEntry(name string, whole, bare any) ([]byte, error) {
	if reflect.DeepEqual(whole, bare) {
		return json.Marshal(name)
	}
	return json.Marshal(whole)
}

// UnmarshalJSON reads a name or an object.
func (d *Dependency) UnmarshalJSON(data []byte) error {
	return readEntry(data, &d.Name, (*wholeDependency)(d))
}

// UnmarshalJSON reads a declaration or an object.
func (m *Method) UnmarshalJSON(data []byte) error { return readEntry(data, &m.Name, (*wholeMethod)(m)) }

// UnmarshalJSON reads a name or an object.
func (p *Property) UnmarshalJSON(data []byte) error {
	return readEntry(data, &p.Name, (*wholeProperty)(p))
}

// UnmarshalJSON reads a name or an object.
func (p *Protocol) UnmarshalJSON(data []byte) error {
	return readEntry(data, &p.Name, (*wholeProtocol)(p))
}

// MarshalJSON writes the shorter form.
func (d *Dependency) MarshalJSON() ([]byte, error) {
	return writeEntry(d.Name, wholeDependency(*d), wholeDependency{Name: d.Name})
}

// MarshalJSON writes the shorter form.
func (m *Method) MarshalJSON() ([]byte, error) {
	return writeEntry(m.Name, wholeMethod(*m), wholeMethod{Name: m.Name})
}

// MarshalJSON writes the shorter form.
func (p *Property) MarshalJSON() ([]byte, error) {
	return writeEntry(p.Name, wholeProperty(*p), wholeProperty{Name: p.Name})
}

// MarshalJSON writes the shorter form.
func (p *Protocol) MarshalJSON() ([]byte, error) {
	return writeEntry(p.Name, wholeProtocol(*p), wholeProtocol{Name: p.Name})
}
