// Package figures tests that figures and their pictures show in JupyterLab, and
// after nbconvert and pandoc.
package figures
