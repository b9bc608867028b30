package view

import (
	"fmt"
	"strconv"
	"strings"

	"catscan/core/draw/diagram"
	"catscan/core/objc"
	"catscan/core/read/macho"
	"catscan/core/text"
)

// RecordRequest asks for the first Count fields of a record.
type RecordRequest struct {
	// Record is "kind@image@address", with the image as the diagram's data-image has it. For a list, "@entry" may follow.
	Record string
	Count  int
}

// RecordTable is a runtime record, field by field. Where it cannot be read, Detail says why.
type RecordTable struct {
	Title  string        `json:"title"`
	Detail string        `json:"detail"`
	Fields []RecordField `json:"fields,omitempty"`
	More   string        `json:"more,omitempty"`
}

// RecordField is one row of a RecordTable.
type RecordField struct {
	Offset  string `json:"offset"`
	Name    string `json:"name"`
	Bytes   string `json:"bytes"`
	Value   string `json:"value"`
	Meaning string `json:"meaning"`
	// Record is what the field points to.
	Record string `json:"record,omitempty"`
}

// Record opens a record.
func (v *View) Record(request RecordRequest) RecordTable {
	kind, rest, _ := strings.Cut(request.Record, "@")
	place, rest, _ := strings.Cut(rest, "@")
	digits, entry, _ := strings.Cut(rest, "@")
	reply := RecordTable{Title: text.Printable(kind)}
	image := v.imageAt(place)
	address, err := strconv.ParseUint(digits, 0, 64)
	if image == nil || err != nil {
		reply.Detail = v.say(text.New("record.none", "kind", kind, "address", digits))
		return reply
	}
	if v.inspected != image {
		file := v.Result.Evidence.OpenMachO(image)
		if file == nil {
			reply.Detail = v.say(text.New("record.noBytes"))
			return reply
		}
		v.inspected, v.inspector = image, file.Inspect()
	}
	record, err := v.inspector.ReadRecord(macho.RecordKind(kind), address)
	if err != nil {
		reply.Detail = ErrorText(err, v.Language)
		return reply
	}
	fields, detail := record.Fields, text.New("view.recordAt", "address", record.Address, "image", image.Name())
	if from := record.FindEntry(entry); from >= 0 {
		fields, detail = fields[from:], text.New("view.recordFrom", "record", detail, "entry", entry)
	}
	reply.Detail = v.say(detail)
	for _, field := range head(fields, request.Count) {
		row := RecordField{
			Offset: "+" + strconv.Itoa(field.Offset), Name: field.Name, Bytes: fmt.Sprintf("% x", field.Bytes),
			Value: text.Printable(field.Value), Meaning: v.say(field.Meaning),
		}
		if field.Target != "" {
			row.Record = v.recordKey(field.Target, image, field.TargetAddress)
		}
		reply.Fields = append(reply.Fields, row)
	}
	reply.More = v.more(len(reply.Fields), len(fields))
	return reply
}

func (v *View) recordKey(kind macho.RecordKind, image *objc.Image, address uint64) string {
	if !image.InFile() {
		return ""
	}
	return string(kind) + "@" + diagram.ImageKey(v.Result.Process.Images, image) + "@" + text.Address(address)
}

// imageAt reads what diagram.ImageKey writes.
func (v *View) imageAt(place string) (image *objc.Image) {
	images := v.Result.Process.Images
	for digits := range strings.SplitSeq(place, ".") {
		index, err := strconv.Atoi(digits)
		if err != nil || index < 0 || index >= len(images) {
			return nil
		}
		image, images = images[index], images[index].Members
	}
	return image
}
