Inner	clc
	LOAD 4
