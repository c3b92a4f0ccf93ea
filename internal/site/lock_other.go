//go:build !unix || aix || solaris

package site

func lock(string) (unlock func()) { return func() {} }
