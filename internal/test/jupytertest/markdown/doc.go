// Package markdown tests Markdown notebooks in JupyterLab.
package markdown
