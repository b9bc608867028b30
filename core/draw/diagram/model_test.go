package diagram

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/objc"
)

// model builds a class by hand, with addresses that rise as a linker's would.
type model struct {
	image  *objc.Image
	class  *dyld.Class
	owners attach.Owners
	next   uint64
}

func newModel(name string, selectors ...string) *model {
	m := &model{
		image:  &objc.Image{Path: "Shop", Header: objc.Header{PointerSize: 8, Platform: objc.IOS, MinOS: objc.NewVersion(12, 0)}},
		owners: attach.Owners{}, next: 0x100008000,
	}
	def := &objc.Class{Name: name, Image: m.image, Super: objc.ClassRef{Name: "NSObject"}, RO: [2]uint64{0x100009000, 0x100009048}}
	def.Methods[objc.Instance] = m.list("", selectors)
	m.class = &dyld.Class{Name: name, Def: def, Super: &dyld.Class{Name: "NSObject", System: true}}
	return m
}

func (m *model) list(category string, selectors []string) *objc.MethodList {
	if selectors == nil {
		return nil
	}
	list := &objc.MethodList{Address: m.next}
	for _, selector := range selectors {
		m.next += 24
		list.Methods = append(list.Methods, objc.Method{Selector: selector, IMP: m.next - 0x4000})
		m.owners[list] = append(m.owners[list], objc.Owner{Known: true, Category: category})
	}
	m.next += 8
	return list
}

func (m *model) category(name string, selectors ...string) *model {
	category := &objc.Category{Name: name, Image: m.image, Address: m.next + 0x2000}
	category.Methods[objc.Instance] = m.list(name, selectors)
	m.class.Categories = append(m.class.Categories, category)
	return m
}

func (m *model) realized() *model {
	m.class.Realized = true
	return m
}

func (m *model) system() *model {
	m.class.Def, m.class.System, m.class.Realized = nil, true, true
	return m
}

// merge folds the categories into the class's list, in the order of these indexes.
func (m *model) merge(order ...int) *model {
	own := m.class.Def.Methods[objc.Instance]
	merged := &objc.MethodList{Address: m.next, Relative: true}
	for _, i := range append(order, -1) {
		list := own
		if i >= 0 {
			list = m.class.Categories[i].Methods[objc.Instance]
		}
		merged.Methods = append(merged.Methods, list.Methods...)
		m.owners[merged] = append(m.owners[merged], m.owners[list]...)
	}
	m.class.Def.Methods[objc.Instance], m.class.Categories = merged, nil
	return m
}

func (m *model) stripped() *model {
	m.owners = attach.Owners{}
	return m
}

func (m *model) subject() *Subject { return NewSubject(m.class, []*objc.Image{m.image}, m.owners) }

func (m *model) draw(t testing.TB, view View) *Figure {
	t.Helper()
	figure, err := m.subject().Draw(view)
	require.NoError(t, err)
	return figure
}

func whoami() *model {
	return newModel("TestObject", "whoami", "name", "reset", "copy", "hash").
		category("V1", "whoami", "greet").category("V2", "whoami", "track:", "adID")
}

// crowded has so many categories of so many methods. The 7th and the 3rd from last define -clash.
func crowded(categories, methods int) *model {
	m := newModel("Crowded", "init")
	for i := range categories {
		var selectors []string
		for j := range methods {
			selectors = append(selectors, fmt.Sprintf("method%d_%d", i, j))
		}
		if i == 6 || i == categories-3 {
			selectors = append(selectors, "clash")
		}
		m.category("C"+strconv.Itoa(i+1), selectors...)
	}
	return m
}

// node is an element of a parsed SVG.
type node struct {
	tag, text  string
	attributes map[string]string
	children   []*node
}

func parse(t testing.TB, svg string) *node {
	t.Helper()
	stack := []*node{{}}
	for decoder := xml.NewDecoder(strings.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return stack[0].children[0]
		}
		require.NoError(t, err)
		top := stack[len(stack)-1]
		switch token := token.(type) {
		case xml.StartElement:
			n := &node{tag: token.Name.Local, attributes: map[string]string{}}
			for _, attribute := range token.Attr {
				n.attributes[attribute.Name.Local] = attribute.Value
			}
			if n.tag == "tspan" { // its words belong to the line
				n = top
			} else {
				top.children = append(top.children, n)
			}
			stack = append(stack, n)
		case xml.EndElement:
			stack = stack[:len(stack)-1]
		case xml.CharData:
			top.text += string(token)
		}
	}
}

// all gives the descendants with a tag, an attribute, or an attribute=value.
func (n *node) all(query string) []*node {
	name, value, exact := strings.Cut(query, "=")
	var found []*node
	for _, child := range n.children {
		if has, ok := child.attributes[name]; child.tag == query || ok && (!exact || has == value) {
			found = append(found, child)
		}
		found = append(found, child.all(query)...)
	}
	return found
}

// words gives the text drawn in each node.
func words(nodes []*node) []string {
	var all []string
	for _, n := range nodes {
		var texts []string
		for _, text := range n.all("text") {
			texts = append(texts, text.text)
		}
		all = append(all, strings.Join(texts, " "))
	}
	return all
}
