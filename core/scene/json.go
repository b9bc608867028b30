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
		return nil, describeJSONError(data, err)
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
		return describeJSONError(data, err)
	}
	switch version, err := strconv.Atoi(string(top[Marker])); {
	case err != nil || version < 1:
		return text.New("scene.noVersion", "key", Marker, "version", 1)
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

func describeJSONError(data []byte, err error) error {
	if message, ours := errors.AsType[text.Message](err); ours {
		return message
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return text.New("scene.syntax", "line", lineAt(data, syntax.Offset), "error", syntax.Error())
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if mismatch.Field == "" {
			return text.New("scene.noVersion", "key", Marker, "version", 1)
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

// An entry that has only a name is written as that string, and any other as an object. These types are the object
// forms. They have no JSON methods, so encoding them does not recurse.
type (
	dependencyObject Dependency
	methodObject     Method
	propertyObject   Property
	protocolObject   Protocol
)

func readEntry(data []byte, name *string, object any) error {
	if data[0] == '"' {
		return json.Unmarshal(data, name)
	}
	return decodeStrictly(data, object)
}

func writeEntry(name string, object, nameOnly any) ([]byte, error) {
	if reflect.DeepEqual(object, nameOnly) {
		return json.Marshal(name)
	}
	return json.Marshal(object)
}

func (d *Dependency) UnmarshalJSON(data []byte) error {
	return readEntry(data, &d.Name, (*dependencyObject)(d))
}

func (m *Method) UnmarshalJSON(data []byte) error {
	return readEntry(data, &m.Name, (*methodObject)(m))
}

func (p *Property) UnmarshalJSON(data []byte) error {
	return readEntry(data, &p.Name, (*propertyObject)(p))
}

func (p *Protocol) UnmarshalJSON(data []byte) error {
	return readEntry(data, &p.Name, (*protocolObject)(p))
}

func (d *Dependency) MarshalJSON() ([]byte, error) {
	return writeEntry(d.Name, dependencyObject(*d), dependencyObject{Name: d.Name})
}

func (m *Method) MarshalJSON() ([]byte, error) {
	return writeEntry(m.Name, methodObject(*m), methodObject{Name: m.Name})
}

func (p *Property) MarshalJSON() ([]byte, error) {
	return writeEntry(p.Name, propertyObject(*p), propertyObject{Name: p.Name})
}

func (p *Protocol) MarshalJSON() ([]byte, error) {
	return writeEntry(p.Name, protocolObject(*p), protocolObject{Name: p.Name})
}
