// Package lessoninputs moves every input of the lessons under "knightbook lab".
package lessoninputs
