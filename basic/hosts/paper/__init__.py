"""A dot-matrix printer whose paper is a PDF file.

`commands` cuts the bytes into commands, `epson` obeys them, and `paper` keeps the marks they make.
`drawing` and `typeface` say those in PDF's terms, `document` makes pages of them, and `pdf_file`
adds the pages to the file. `job` joins these up.
"""
