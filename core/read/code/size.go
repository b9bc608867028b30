package code

// Size gives the bytes from a function's start to that of the next, or 0 if no function starts there.
func (f Function) Size() int {
	if f.reader == nil {
		return 0
	}
	start, end, ok := f.reader.file.FindFunction(f.address)
	if !ok || start != f.address {
		return 0
	}
	return int(end - start)
}
