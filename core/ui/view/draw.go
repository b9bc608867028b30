package view

import (
	"errors"

	"catscan/core/objc"
	"catscan/core/read/macho"
	"catscan/core/text"
)

// ClassRequest asks for a picture of the class with that key.
type ClassRequest struct {
	DrawRequest
	Class string
}

// ClassDrawing is the middle pane.
type ClassDrawing struct {
	Key    string `json:"key,omitempty"`
	Name   string `json:"name,omitempty"`
	Detail string `json:"detail,omitempty"`
	// Record is where the class's bytes start.
	Record  string   `json:"record,omitempty"`
	Drawing *Drawing `json:"drawing,omitempty"`
	// Empty says why there is no Drawing.
	Empty string `json:"empty,omitempty"`
}

// Draw draws a class. A request that cannot be met, as from an edited URL, is answered in Empty.
func (v *View) Draw(request ClassRequest) ClassDrawing {
	p, class := v.Result.Process, v.Class(request.Class)
	switch {
	case request.Class == "":
		return ClassDrawing{Empty: v.say(text.New("view.noObjC", "name", p.Name))}
	case class == nil:
		return ClassDrawing{Empty: v.say(text.New("view.noSuchClass", "class", request.Class, "name", p.Name))}
	}
	request.Language = v.Language
	if v.diagram == nil || v.diagram.class != class {
		v.diagram = NewClassDiagram(v.Scan, v.Result, class)
	}
	drawing, err := v.diagram.Draw(request.DrawRequest)
	if err != nil {
		return ClassDrawing{Empty: ErrorText(err, v.Language)}
	}
	reply := ClassDrawing{Key: request.Class, Name: text.Printable(class.Name), Detail: v.say(describe(class, v.diagram.Subject.Merging())), Drawing: drawing}
	switch {
	case class.Def != nil:
		reply.Record = v.recordKey(macho.ClassRecord, class.Def.Image, class.Def.Address[objc.Instance])
	case len(class.Categories) > 0:
		last := class.Categories[len(class.Categories)-1]
		reply.Record = v.recordKey(macho.CategoryRecord, last.Image, last.Address)
	}
	return reply
}

// ErrorText puts an error into a language, where it is one of ours.
func ErrorText(err error, language text.Language) string {
	if message, ours := errors.AsType[text.Message](err); ours {
		return message.In(language)
	}
	return text.Printable(err.Error())
}
