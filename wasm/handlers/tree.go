package handlers

import (
	"io"
	"io/fs"
	"path"
	"time"
)

// File is the contents of a dropped file.
type File interface {
	io.ReaderAt
	Size() int64
}

// tree is an fs.FS of dropped files, with the folders that their paths imply.
type tree map[string]*node

// node is a file, or a folder where content is nil. It is its own fs.FileInfo.
type node struct {
	name     string
	content  File
	children []fs.DirEntry
}

// add adds a file, or a folder if content is nil, and the folders above it.
func (t tree) add(name string, content File) *node {
	if known := t[name]; known != nil {
		return known
	}
	added := &node{name: path.Base(name), content: content}
	t[name] = added
	if parent := path.Dir(name); parent != name {
		folder := t.add(parent, nil)
		folder.children = append(folder.children, fs.FileInfoToDirEntry(added))
	}
	return added
}

func (t tree) Open(name string) (fs.File, error) {
	found := t[name]
	switch {
	case found == nil:
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	case found.IsDir():
		return &folder{openNode{found}, found.children}, nil
	default:
		return file{openNode{found}, io.NewSectionReader(found.content, 0, found.content.Size())}, nil
	}
}

func (n *node) Name() string       { return n.name }
func (n *node) IsDir() bool        { return n.content == nil }
func (n *node) ModTime() time.Time { return time.Time{} }
func (n *node) Sys() any           { return nil }

func (n *node) Size() int64 {
	if n.IsDir() {
		return 0
	}
	return n.content.Size()
}

func (n *node) Mode() fs.FileMode {
	if n.IsDir() {
		return fs.ModeDir
	}
	return 0
}

type openNode struct{ node *node }

func (o openNode) Stat() (fs.FileInfo, error) { return o.node, nil }
func (o openNode) Close() error               { return nil }

type file struct {
	openNode
	*io.SectionReader
}

type folder struct {
	openNode
	unlisted []fs.DirEntry
}

func (f *folder) Read([]byte) (int, error) { return 0, fs.ErrInvalid }

func (f *folder) ReadDir(limit int) ([]fs.DirEntry, error) {
	count := len(f.unlisted)
	if limit > 0 {
		if count == 0 {
			return nil, io.EOF
		}
		count = min(count, limit)
	}
	listed := f.unlisted[:count:count]
	f.unlisted = f.unlisted[count:]
	return listed, nil
}
