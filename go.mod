module dodeca

go 1.24
