package notebook

import (
	"maps"
	"slices"
)

// Clone returns a copy that shares nothing mutable with nb.
func (nb *Notebook) Clone() *Notebook {
	c := *nb
	c.Metadata, c.Extra = cloneMap(nb.Metadata), cloneMap(nb.Extra)
	c.Cells = cloneEach(nb.Cells, Cell.clone)
	c.Warnings, c.KeyLines = slices.Clone(nb.Warnings), maps.Clone(nb.KeyLines)
	return &c
}

func (c Cell) clone() Cell {
	c.Metadata, c.Extra = cloneMap(c.Metadata), cloneMap(c.Extra)
	c.Outputs = cloneEach(c.Outputs, Output.clone)
	if attachments := c.Attachments; attachments != nil {
		c.Attachments = make(map[string]Bundle, len(attachments))
		for name, b := range attachments {
			c.Attachments[name] = cloneMap(b)
		}
	}
	return c
}

func (o Output) clone() Output {
	o.Data, o.Metadata, o.Extra = cloneMap(o.Data), cloneMap(o.Metadata), cloneMap(o.Extra)
	o.Traceback = slices.Clone(o.Traceback)
	return o
}

func cloneEach[T any](list []T, clone func(T) T) []T {
	list = slices.Clone(list)
	for i, v := range list {
		list[i] = clone(v)
	}
	return list
}

func cloneMap(m map[string]any) map[string]any {
	if m == nil {
		return nil
	}
	c := make(map[string]any, len(m))
	for k, v := range m {
		c[k] = cloneValue(v)
	}
	return c
}

func cloneValue(v any) any {
	switch v := v.(type) {
	case map[string]any:
		return cloneMap(v)
	case []any:
		return cloneEach(v, cloneValue)
	}
	return v
}
