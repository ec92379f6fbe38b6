; What Tandy's BASIC needs and DOSBox lacks.

; INT 10h: DOSBox reads no character in modes 8, 9 and 0Ah, and scrolls 8 and 0Ah wrongly.
tandy_bios: cmp ah, 6
            jb .dosbox
            cmp ah, 8
            ja .dosbox
            push ds
            push es
            pusha
            mov bp, sp
            push 40h
            pop ds
            push 0B800h
            pop es
            cld
            mov al, [49h]
            cmp al, 8
            jb .not_ours
            mov [cs:mode], al
            cmp ah, 8
            je .read
            call scroll
            jmp .done
.read:      call read_cell
.done:      popa
            pop es
            pop ds
            iret
.not_ours:  popa
            pop es
            pop ds
.dosbox:    jmp far [cs:vectors + 10h * 4]

; DI becomes the address of scan line AL, at text column CL.
locate:     pusha
            mov bp, sp
            mov bx, 0A004h              ; bytes in a line, and banks
            cmp byte [cs:mode], 8
            jne .divide
            mov bx, 5002h
.divide:    mov ah, 0
            div bl
            movzx di, ah
            shl di, 13
            mul bh
            add di, ax
            call to_bytes
            add di, cx
            mov [bp], di
            popa
            ret

; CX becomes the bytes in CL text columns.
to_bytes:   mov ch, 0
            shl cx, 1
            cmp byte [cs:mode], 0Ah
            je .done
            shl cx, 1
.done:      ret

; The window from CX to DX moves by the caller's AL rows: up if AH is 6, and otherwise down.
scroll:     cmp dl, [4Ah]
            jb .rows
            mov dl, [4Ah]
            dec dl
.rows:      cmp dh, 24
            jbe .size
            mov dh, 24
.size:      sub dl, cl
            jb .done
            sub dh, ch
            jb .done
            add dx, 0101h               ; rows and columns
            mov bl, [bp + 14]
            dec bl                      ; 0 means all of them
            cmp bl, dh
            jb .lines
            mov bl, dh
            dec bl
.lines:     inc bl
            shl bl, 3
            shl dh, 3
            shl ch, 3
            push es
            pop ds
            cmp ah, 6
            mov al, ch
            mov ah, 1
            je .line
            add al, dh
            dec al
            mov ah, -1
.line:      pusha                       ; AL is the line, AH the step and DH how many are left
            call locate
            push di
            xchg ax, bx
            imul bh
            add al, bl
            call locate
            mov si, di
            pop di
            mov cl, dl
            call to_bytes
            mov bp, sp
            mov ax, [bp + 8]            ; the distance, and the filler
            cmp dh, al
            jbe .fill
            rep movsb
.fill:      mov al, ah
            rep stosb
            popa
            add al, ah
            dec dh
            jnz .line
.done:      ret

; The caller's AL becomes the character whose shape is at the cursor, or 0.
read_cell:  mov cx, [50h]
            mov al, ch
            shl al, 3
            xor si, si
.line:      call locate
            mov dx, [es:di]
            or dl, dh
            cmp byte [cs:mode], 0Ah
            je .keep
            mov ebx, [es:di]
            mov dh, 4
.pair:      test bl, 0F0h
            call .shift_in
            test bl, 0Fh
            call .shift_in
            shr ebx, 8
            dec dh
            jnz .pair
.keep:      mov [cs:shape + si], dl
            inc al
            inc si
            cmp si, 8
            jb .line
            push cs
            pop es
            mov al, 0
            lds si, [cs:vectors + 44h * 4]
.compare:   mov di, shape
            mov cx, 8
            repe cmpsb
            je .found
            add si, cx
            inc al
            jz .found
            cmp al, 128
            jne .compare
            push 0
            pop ds
            lds si, [1Fh * 4]
            jmp .compare
.found:     mov [bp + 14], al
            ret
.shift_in:  setnz ah
            add dl, dl
            or dl, ah
            ret

; INT 21h's call 5, which would end DOSBox, prints DL.
print_one:  pusha
            push ds
            push cs
            pop ds
            mov [shape], dl
            mov cx, 1
            mov dx, shape
            call print
            pop ds
            popa
            iret

; B800 has the active page. This puts the visible one there, and gives that segment in AX.
map_visible:
            push bx
            mov ax, 0580h
            int 10h
            mov bl, bh
            mov ax, 0581h
            int 10h
            pop bx
            mov ax, 0B800h
            ret

mode        db 0
shape       times 8 db 0
