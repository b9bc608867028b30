package sdk

import (
	"slices"
	"sort"
)

// The index of methods is a hash table. A Record's first bits choose its bucket, and are not stored. The file starts
// with the position of each bucket's first record and of the end, followed by the rest of each record, in order.
// Numbers are big-endian.
const (
	bucketBits, restBits   = 12, hashBits + declarerBits - bucketBits
	positionSize, restSize = 3, restBits / 8
	directorySize          = (1<<bucketBits + 1) * positionSize
)

// EncodeRecords writes the index of methods.
func EncodeRecords(records []Record) (data []byte) {
	records = slices.Sorted(slices.Values(records))
	put := func(value uint64, size int) {
		for shift := 8 * (size - 1); shift >= 0; shift -= 8 {
			data = append(data, byte(value>>shift))
		}
	}
	for bucket := range Record(1<<bucketBits + 1) {
		position, _ := slices.BinarySearch(records, bucket<<restBits)
		put(uint64(position), positionSize)
	}
	for _, record := range records {
		put(uint64(record), restSize)
	}
	return data
}

// anyRecord reports whether an index has a record from first to last, which must be of one selector.
func (x Index) anyRecord(first, last Record) bool {
	bucket := int(first >> restBits)
	start, end := int(number(bucket*positionSize, positionSize)), int(number((bucket+1)*positionSize, positionSize))
	record := func(i int) Record {
		return Record(bucket)<<restBits | Record(number(directorySize+i*restSize, restSize))
	}
	for i := start + sort.Search(end-start, func(i int) bool { return record(start+i) >= first }); i < end && record(i) <= last; i++ {
		if record(i).With(x) == record(i) {
			return true
		}
	}
	return false
}

func number(offset, size int) (value uint64) {
	for i := range size {
		value = value<<8 | uint64(methods[offset+i])
	}
	return value
}
