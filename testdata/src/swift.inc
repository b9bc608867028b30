// Assembler macros for the Objective-C metadata that swiftc emits on arm64: the tests need no Swift compiler.

// Each method returns a number of its own, counted from first_result.
.ifndef first_result
  .set first_result, 0
.endif

// methods LABEL, SELECTOR, IMP: a list of one method that returns int, and that method's code.
.macro methods label, selector, imp
  .text
  .p2align 2
\imp:
  mov w0, #(first_result + \@)
  ret
  .section __TEXT,__objc_methname,cstring_literals
Lselector\@: .asciz "\selector"
  .section __TEXT,__objc_methtype,cstring_literals
Ltypes\@: .asciz "i16@0:8"
  .section __DATA,__objc_const
  .p2align 3
\label:
  .long 24, 1
  .quad Lselector\@, Ltypes\@, \imp
.endm

// class NAME, METHODS: a subclass of NSObject, with Swift's prefix before it and its bit in the data pointer.
.macro class name, methods
  .section __TEXT,__objc_classname,cstring_literals
Lname\@: .asciz "\name"
  .section __DATA,__objc_const
  .p2align 3
__METACLASS_DATA_\name:
  .long 0x81, 40, 40, 0
  .quad 0, Lname\@, 0, 0, 0, 0, 0
__DATA_\name:
  .long 0x80, 8, 8, 0
  .quad 0, Lname\@, \methods, 0, 0, 0, 0
  .section __DATA,__objc_data
  .p2align 3
  .globl _OBJC_METACLASS_$_\name, _OBJC_CLASS_$_\name
_OBJC_METACLASS_$_\name:
  .quad _OBJC_METACLASS_$_NSObject, _OBJC_METACLASS_$_NSObject, __objc_empty_cache, 0, __METACLASS_DATA_\name
_full_metadata_\name:
  .quad 0, 0
  .alt_entry _OBJC_CLASS_$_\name
_OBJC_CLASS_$_\name:
  .quad _OBJC_METACLASS_$_\name, _OBJC_CLASS_$_NSObject, __objc_empty_cache, 0, __DATA_\name + 2
  .section __DATA,__objc_classlist,regular,no_dead_strip
  .p2align 3
  .quad _OBJC_CLASS_$_\name
.endm

// stub NAME: a class that Swift builds at run time. It is an isa of 1 and an initializer.
.macro stub name
  .text
  .p2align 2
_initialize_\name: ret
  .section __DATA,__objc_data
  .p2align 3
_full_stub_\name:
  .quad 0
  .globl _OBJC_CLASS_$_\name
  .alt_entry _OBJC_CLASS_$_\name
_OBJC_CLASS_$_\name:
  .quad 1, _initialize_\name
  .section __DATA,__objc_stublist,regular,no_dead_strip
  .p2align 3
  .quad _OBJC_CLASS_$_\name
.endm

// category NAME, CLASS, METHODS[, LIST]
.macro category name, class, methods, list=__objc_catlist
  .section __TEXT,__objc_classname,cstring_literals
Lname\@: .asciz "\name"
  .section __DATA,__objc_const
  .p2align 3
__CATEGORY_\class\()_$_\name:
  .quad Lname\@, _OBJC_CLASS_$_\class, \methods, 0, 0, 0, 0
  .long 60, 0
  .section __DATA,\list,regular,no_dead_strip
  .p2align 3
  .quad __CATEGORY_\class\()_$_\name
.endm

.section __DATA,__objc_imageinfo,regular,no_dead_strip
L_OBJC_IMAGE_INFO: .long 0, 0x05090740
.subsections_via_symbols
